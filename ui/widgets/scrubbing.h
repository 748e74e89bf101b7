#pragma once

#include "render/scene/camera.h"
#include "render/scene/property.h"

namespace lampwright {

/// Where a drag of `pixels` takes a number that was `start`: by ratios for amounts of light, by steps that suit the
/// view for lengths. The result is a short decimal within the property's range, or exactly `start` for no drag.
double scrubbed(const PropertyInfo& info, double start, double pixels, const Camera& camera);

} // namespace lampwright
