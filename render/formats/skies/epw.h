#pragma once

#include "render/scene/weather.h"

namespace lampwright {

/// An EnergyPlus weather file. Hours that it lacks, or marks as missing, stay unknown. Throws Error, without naming the
/// file.
Weather parseEpw(const QByteArray& bytes);

} // namespace lampwright
