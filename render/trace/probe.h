#pragma once

#include "render/trace/reading.h"
#include "render/trace/tally.h"

namespace lampwright {

/// When a point has been traced enough.
struct ProbeGoal {
    ProbeGoal(const MeasureOptions& options, size_t pointCount);

    int bounces;
    double precision;            ///< As a fraction.
    double margin = 1;           ///< Once tracing, it goes on to this part of the precision.
    std::uint64_t leastRays = 0; ///< Spent even on a point that would settle with fewer.
    std::uint64_t mostRays;      ///< The cap, for each cohort.
};

/// One meter point. It decides where its next rays do most good, from its own results alone.
struct Probe {
    Receiver receiver;
    std::vector<Tally> tallies; ///< One for each cohort.
    bool resting = false;       ///< It has met its goal, and no change since has cost it the precision.

    /// One step, which spends up to a few times the rays so far. Throws Cancelled, and then stays valid.
    void refine(std::span<const Cohort> cohorts, const ProbeGoal& goal, const std::stop_token& stop);
    /// Decides anew whether it rests, after weights or cohorts have changed.
    void review(const ProbeGoal& goal);

    PointReading reading(const ProbeGoal& goal) const;
    /// Roughly the part of its work that is done.
    double progress(const ProbeGoal& goal) const;
};

} // namespace lampwright
