#pragma once

#include "render/trace/haze/hazy_air.h"
#include "render/trace/light_set.h"

namespace lampwright {

/// The haze of a path-traced picture. It is only added to what the rays meet, and can be used from many threads.
class TracedHaze {
public:
    /// A camera ray in world space, from the eye or a point of the lens, and its pixel's numbers.
    struct Glance {
        Ray ray;
        Sampler sampler;
    };
    /// Takes cd/m², at the light's weight, for one of the looks from one of the LightSet's members.
    using Take = std::function<void(size_t look, size_t member, const vec3& luminance)>;

    TracedHaze(const Scene& scene, View view);

    bool isShown() const { return m_air.has_value(); }

    /// One sample for each look. They should lie close together.
    void trace(const LightSet& lights, std::span<const Glance> looks, const Take& take) const;

private:
    std::optional<HazyAir> m_air;
};

} // namespace lampwright
