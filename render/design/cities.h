#pragma once

#include "render/scene/light.h"

#include <span>

namespace lampwright {

struct City {
    const char* name;
    double latitude;
    double longitude;
    const char* timeZone; ///< Its IANA name.
};

/// In the order of their names.
std::span<const City> cities();

/// The one at exactly the sun's latitude and longitude, or null.
const City* cityOf(const Light& sun);

/// Sets the place, and the UTC offset that the city's clocks have on the sun's date.
void moveToCity(Light& sun, const City& city);

/// A sun that keeps a city's time goes on doing so, into and out of summer time.
void changeDate(Light& sun, const QString& date);

} // namespace lampwright
