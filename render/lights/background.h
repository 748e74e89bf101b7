#pragma once

#include "render/lights/emitter.h"

namespace lampwright {

/// The sum of some skies, as a ray that leaves the scene finds it.
struct Background {
    /// Of the skies that shine. `isForCamera` leaves out those that are hidden from it.
    Background(const std::vector<Light>& lights, bool isForCamera)
    {
        for (const Light& light : lights)
            if (isSky(light) && (light.isBackground || !isForCamera))
                if (const dvec3 weight = weightOf(light); weight != dvec3(0))
                    layers.push_back({*emitterOf(light).sky(), weight});
    }
    Background() = default;

    struct Layer {
        distribution::Sky sky;
        vec3 weight;

        bool operator==(const Layer&) const = default;
    };

    vec3 luminanceFrom(const vec3& direction) const
    {
        vec3 sum(0);
        for (const auto& [sky, weight] : layers)
            sum += weight * sky.luminanceFrom(direction);
        return sum;
    }

    vec3 luminanceRound(const vec3& direction, float angle) const
    {
        vec3 sum(0);
        for (const auto& [sky, weight] : layers)
            sum += weight * sky.map->luminanceRound(direction * sky.turn, angle);
        return sum;
    }

    bool operator==(const Background&) const = default;

    std::vector<Layer> layers;
};

} // namespace lampwright
