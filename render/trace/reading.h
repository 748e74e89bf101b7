#pragma once

#include "render/scene/meter.h"
#include "render/trace/figure.h"

#include <ranges>
#include <vector>

namespace lampwright {

struct MeasureOptions {
    std::optional<int> bounces; ///< 0 is direct light; absent, there is no limit.
    double precision = 0.5;     ///< The standard error to reach at each point, in percent.

    bool operator==(const MeasureOptions&) const = default;
};

/// An error below this, in lux, is small enough however dark the point.
inline constexpr double negligibleLux = 0.01;

struct PointReading {
    dvec3 position{0};
    double lux = 0;
    double error = 0;       ///< The standard error, in lux.
    bool settled = false;   ///< Whether the error is within the precision.
    double sharedError = 0; ///< The part of `error` that may run the same way at the points around it.
    bool isBlurred = false; ///< It is unsettled for a mirror's beam that the tracer finds only blurred.
    double bounced = 0;     ///< The part of `lux` that has bounced, before any maintenance factor.
    double weight = 1;      ///< In the mean. At 0 the point is outside its room or inside furniture, and is not read.
    std::optional<double> ugr; ///< Of a glare meter's point that has a light in view.

    bool counts() const { return weight > 0; }
};

/// Every figure includes the meter's maintenance factor.
struct MeterReading {
    Id meter = 0;
    std::vector<PointReading> points; ///< In the order of pointsOf().
    double mean = 0;
    double min = 0;
    double max = 0;
    double uniformity = 0;
    double meanError = 0;      ///< The mean's standard error, in lux.
    double worstError = 0;     ///< The largest standard error of a point, in percent; negligible ones are left out.
    size_t unsettled = 0;      ///< Points.
    size_t blurred = 0;        ///< Of those; see PointReading::isBlurred.
    bool isIncomplete = false; ///< The scene has an open gap, so no point is settled, however small its error.
    std::optional<double> ugr; ///< The highest of its points'.

    auto counted() const { return points | std::views::filter(&PointReading::counts); }
    /// Whether its figures can be trusted. Without that, nothing passes or fails.
    bool settled() const { return unsettled == 0 && !isIncomplete; }
    /// By the numbers alone; what the user is told is verdictOf().
    bool meets(const MeterTarget& target) const;
};

/// What the command line, the dock and the report show of a reading, in their order.
std::vector<Figure> figuresOf(const MeterReading& reading, const MeterTarget& target);
/// The one of that kind.
Figure figureOf(const FigureKind& kind, const MeterReading& reading, const MeterTarget& target);

enum class Verdict { NoTarget, Unsettled, Incomplete, Pass, Fail };

Verdict verdictOf(const Meter& meter, const MeterReading& reading);

inline bool hasTarget(const Meter& meter)
{
    return meter.target.lux || meter.target.uniformity || (meter.kind == MeterKind::Glare && meter.target.ugr);
}

/// Applies the meter's maintenance factor to its points, and sums them up.
MeterReading readingOf(const Meter& meter, std::vector<PointReading> points, bool isIncomplete = false);

} // namespace lampwright
