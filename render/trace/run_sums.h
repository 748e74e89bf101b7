#pragma once

#include "render/trace/light_batch.h"

namespace lampwright {

/// An estimate of each light's bounced share at one point, traced in independent runs. Their spread gives the error of
/// any mix, even though a run's own samples are far from independent.
class RunSums {
public:
    static constexpr unsigned runs = 16;

    /// Samples in each run.
    unsigned length() const { return m_length; }
    /// RGB lux at weight 1.
    dvec3 share(size_t light) const;
    /// Of the lux at the batch's present weights.
    double variance(const LightBatch& batch) const;

    /// Takes each run to `length`. `sums` are those of the further samples, run by run and within that light by light.
    void extend(const LightBatch& batch, unsigned length, std::span<const dvec3> sums);

private:
    struct OfLight {
        vec3 sum{0};
        std::array<float, runs> ofRun{}; ///< Luminances in the light's colour when it was traced.
    };

    std::vector<OfLight> m_lights;
    unsigned m_length = 0;
};

} // namespace lampwright
