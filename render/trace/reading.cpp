#include "render/trace/reading.h"

namespace lampwright {

bool MeterReading::meets(const MeterTarget& target) const
{
    return std::ranges::all_of(figuresOf(*this, target), &Figure::meetsTarget);
}

std::vector<Figure> figuresOf(const MeterReading& reading, const MeterTarget& target)
{
    std::vector<Figure> all{{&figures::mean, reading.mean, target.lux},
                            {&figures::min, reading.min},
                            {&figures::max, reading.max},
                            {&figures::uniformity, reading.uniformity, target.uniformity}};
    if (reading.ugr)
        all.push_back({&figures::ugr, *reading.ugr, target.ugr});
    return all;
}

Figure figureOf(const FigureKind& kind, const MeterReading& reading, const MeterTarget& target)
{
    const std::vector<Figure> all = figuresOf(reading, target);
    return *std::ranges::find(all, &kind, &Figure::kind);
}

Verdict verdictOf(const Meter& meter, const MeterReading& reading)
{
    if (!hasTarget(meter))
        return Verdict::NoTarget;
    if (reading.isIncomplete)
        return Verdict::Incomplete;
    if (!reading.settled())
        return Verdict::Unsettled;
    return reading.meets(meter.target) ? Verdict::Pass : Verdict::Fail;
}

MeterReading readingOf(const Meter& meter, std::vector<PointReading> points, bool isIncomplete)
{
    MeterReading reading{.meter = meter.id, .points = std::move(points), .min = infinity, .isIncomplete = isIncomplete};
    double count = 0;
    double sharedError = 0;
    for (PointReading& point : reading.points) {
        if (!point.counts())
            continue;
        count += point.weight;
        reading.ugr = std::max(reading.ugr, point.ugr);
        point.lux *= meter.maintenance;
        point.error *= meter.maintenance;
        point.sharedError *= meter.maintenance;
        reading.mean += point.weight * point.lux;
        reading.min = std::min(reading.min, point.lux);
        reading.max = std::max(reading.max, point.lux);
        reading.meanError += point.weight * point.weight *
                             std::max(point.error * point.error - point.sharedError * point.sharedError, 0.0);
        sharedError += point.weight * point.sharedError;
        if (point.error > negligibleLux)
            reading.worstError = std::max(reading.worstError, 100 * point.error / std::max(point.lux, point.error));
        reading.unsettled += point.settled ? 0 : 1;
        reading.blurred += point.isBlurred ? 1 : 0;
        point.settled &= !isIncomplete;
    }
    reading.mean = std::clamp(reading.mean / count, reading.min, reading.max);
    reading.meanError = std::sqrt(reading.meanError + sharedError * sharedError) / count;
    reading.uniformity = reading.mean > 0 ? reading.min / reading.mean : 0;
    return reading;
}

} // namespace lampwright
