#pragma once

#include "render/trace/light_set.h"

namespace lampwright {

/// What glints give a sensor from one light of weight 1, roughly.
struct GlintShare {
    vec3 lux{0};
    /// The part that the tracer can find only blurred. A bulging mirror spreads a beam more than the blur does, and a
    /// large light needs none.
    vec3 blurredLux{0};
    float chance = 0; ///< That one path finds any of it.
};

/// The beams of light that has only been mirrored, other than by one flat mirror. Paths find these seldom, so without
/// a look at them a reading could lack one and seem settled.
class Glints {
public:
    explicit Glints(const LightSet& lights);

    /// By light. Empty where there is next to none.
    std::vector<GlintShare> sharesAt(const LightSet& lights, const Sensor& sensor, int bounces) const;

private:
    struct Glint {
        Segment ray;
        vec3 flux;
        float lux;         ///< Of the light's beam at the first mirror, less what the mirrors have taken.
        float shotDensity; ///< There too.
        float blurredPart;
        float imageRadius; ///< Of the light as paths see it, in radians.
        int light;
        int bounces;
    };

    void follow(const LightSet& lights, int light, Shot shot, const Sampler& sampler);

    std::vector<Glint> m_glints;
};

} // namespace lampwright
