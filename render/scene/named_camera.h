#pragma once

#include "render/scene/geometry.h"
#include "render/scene/item.h"

namespace lampwright {

/// A shot, as a photographer states it. See shots.h for what the engines make of it.
struct NamedCamera : Item {
    dvec3 position{0, 1.6, 3};
    dvec3 target{0, 1.6, 0};
    double roll = 0;         ///< Degrees from level, clockwise as seen from behind it.
    double focalLength = 50; ///< Millimetres.
    dvec2 sensor{36, 24};    ///< The frame's width and height, in millimetres.
    double fNumber = 4;
    std::optional<double> shutter; ///< Seconds; absent, the exposure is metered from the picture.
    double iso = 100;
    std::optional<double> focus;        ///< The depth that is sharp; absent, all is.
    std::optional<double> whiteBalance; ///< The temperature, in kelvin, that is shown as white.

    bool operator==(const NamedCamera&) const = default;
};

} // namespace lampwright
