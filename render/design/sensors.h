#pragma once

#include "render/scene/named_camera.h"

#include <algorithm>
#include <array>

namespace lampwright {

struct SensorFormat {
    const char* name;
    dvec2 size; ///< Millimetres, lying on its long side.
};

/// Squares come last, since stepping through one forgets which way up the frame was.
inline constexpr auto sensorFormats = std::to_array<SensorFormat>({{"Full frame", {36, 24}},
                                                                   {"Full frame, 16:9", {36, 20.25}},
                                                                   {"Full frame, 5:4", {30, 24}},
                                                                   {"APS-C", {23.5, 15.6}},
                                                                   {"APS-C (Canon)", {22.3, 14.9}},
                                                                   {"Four Thirds", {17.3, 13}},
                                                                   {"One inch", {13.2, 8.8}},
                                                                   {"Super 35, 16:9", {24.89, 14}},
                                                                   {"Medium format, 44 × 33", {43.8, 32.9}},
                                                                   {"Large format, 4 × 5", {120, 96}},
                                                                   {"Full frame, square", {24, 24}},
                                                                   {"Medium format, 6 × 6", {56, 56}}});

inline bool isPortrait(const NamedCamera& camera)
{
    return camera.sensor.y > camera.sensor.x;
}

/// The sensor of that size, standing upright or lying on its long side.
inline dvec2 turnedSensor(const dvec2& size, bool upright)
{
    const auto [shorter, longer] = std::minmax(size.x, size.y);
    return upright ? dvec2(shorter, longer) : dvec2(longer, shorter);
}

} // namespace lampwright
