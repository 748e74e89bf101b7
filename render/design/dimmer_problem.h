#pragma once

#include "render/design/linear_program.h"
#include "render/design/solver.h"
#include "render/design/target_shares.h"

namespace lampwright {

/// A scene's targets as a linear program over its dimmers. Each variable is a channel: one light, or a tied group.
class DimmerProblem {
public:
    /// How far to aim past one gauge's target, so that the noise of another measurement does not undo it.
    struct Margin {
        double mean = 0;            ///< A part of the target.
        std::vector<double> points; ///< A part of the least lux that each point may have; empty for none.
    };

    enum class Demand {
        Strict,  ///< Every target, at the least power.
        Nearest, ///< The least shortfall, with lux before ratios and uniformity.
    };

    DimmerProblem(const Scene& scene, const SolveOptions& options);

    /// Whether power is counted in watts, else in lumens.
    bool inWatts() const { return m_inWatts; }
    double powerOf(const std::vector<Light>& lights) const;

    /// The lights with every channel at its highest.
    std::vector<Light> allUp() const;
    /// `margins` has one for each gauge. Nothing where a strict demand cannot be met.
    std::optional<std::vector<Light>> solve(const TargetShares& shares, const std::vector<Margin>& margins,
                                            Demand demand) const;

private:
    /// Lux as a function of the channels.
    struct Response {
        std::vector<double> factors;
        double constant = 0;

        void add(const Response& other, double scale);
    };

    class Builder;

    double fullPowerOf(const Light& light) const;
    std::vector<Light> lightsAt(const std::vector<double>& dimmers) const;
    /// At each of the gauge's places, from one light or (with 0) from all.
    std::vector<Response> responses(const TargetShares& shares, size_t gauge, Id only = 0) const;
    static Response meanOf(const std::vector<Response>& points, const Gauge& gauge);

    const Scene& m_scene;
    const SolveOptions& m_options;
    std::vector<std::optional<size_t>> m_channelOf; ///< For each light; absent for one that stays as it is.
    std::vector<double> m_highest; ///< For each channel: 1, or the most that one of its lights is already set to.
    bool m_inWatts;
};

} // namespace lampwright
