#pragma once

#include "render/trace/reading.h"
#include "render/trace/tally.h"

namespace lampwright {

/// In each run, for a first look.
inline constexpr unsigned firstPathsPerRun = 8;

/// When a point has been traced enough.
struct ProbeGoal {
    ProbeGoal(const MeasureOptions& options, size_t pointCount);

    int bounces;
    double precision;                  ///< As a fraction.
    double negligible = negligibleLux; ///< An error that is small enough however dark the point.
    unsigned darkPaths = 512;          ///< In each run, before a point is believed to get no light.
    double margin = 1;                 ///< Once tracing, it goes on to this part of the precision.
    std::uint64_t leastRays = 0;       ///< Spent even on a point that would settle with fewer.
    std::uint64_t mostRays;            ///< The cap, for each batch.
};

/// One meter point. It decides where its next rays do most good, from its own results alone.
struct Probe {
    MeterPoint point;
    std::vector<Tally> tallies; ///< One for each batch.
    bool resting = false;       ///< It has met its goal, and no change since has cost it the precision.

    /// One step, which spends up to a few times the rays so far, and asks for photons where it has a plan.
    /// Throws Cancelled, and then stays valid.
    void refine(std::span<const LightBatch> batches, const ProbeGoal& goal, const std::stop_token& stop);
    /// Decides anew whether it rests, after weights or batches have changed.
    void review(const ProbeGoal& goal);

    /// Of its reading, in lx².
    double wantedVariance(const ProbeGoal& goal) const;
    /// Roughly the rays that paths alone would still take for that tally; 0 where it is too early to say.
    double raysAhead(size_t tally, const ProbeGoal& goal) const;

    PointReading reading(const ProbeGoal& goal) const;
    /// Roughly the part of its work that is done.
    double progress(const ProbeGoal& goal) const;
};

} // namespace lampwright
