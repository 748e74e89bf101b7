#pragma once

#include "ui/properties/companion.h"

// What Properties shows for a sun that is set by place and time.

namespace lampwright {

/// The time of day, with sunrise and sunset marked.
Companion* newDaySlider(Document& document, const Binding& binding);

/// The day of the year.
Companion* newYearSlider(Document& document, const Binding& binding);

/// A list of cities, and where the sun now stands.
Companion* newCityPicker(Document& document, const Binding& binding);

} // namespace lampwright
