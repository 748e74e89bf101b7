#pragma once

#include "render/scene/scene.h"
#include "render/trace/light_set.h"
#include "render/trace/reading.h"

namespace lampwright {

/// A meter, or a part of a room, as the tracer reads it: places, each of which is the mean of some sensors.
struct Gauge {
    struct Place {
        dvec3 position{0};
        double weight = 1; ///< In the mean. At 0 the place does not count, and has no sensors.
    };

    Meter meter; ///< For its id, name, maintenance and target. Where the places form a grid, it is this one's.
    std::vector<Place> places;
    std::vector<MeterPoint> sensors; ///< Those of each place in turn.
    size_t sensorsEach = 1;

    /// From a value for each sensor to one for each place, maintenance included.
    std::vector<double> atPlaces(std::span<const double> values) const;
    /// Of a value for each place.
    double meanOf(std::span<const double> values) const;
    /// From the readings of its sensors. A glare meter also needs the lights and surfaces.
    MeterReading readingFrom(std::span<const PointReading> readings, std::span<const WeightedEmitter> lights,
                             const RayScene& rays, bool isIncomplete) const;
};

/// In a room, the meter's points that are outside it or inside furniture do not count.
Gauge gaugeOf(const Meter& meter, const std::vector<Room>& rooms, const RayScene& rays);
/// Of the scene's meters. Throws Error past the limit on points.
std::vector<Gauge> gaugesOf(const Scene& scene, const RayScene& rays);

/// Whether the point is walled in within a small part of the room, as in a cupboard or a column.
bool isShutIn(const MeterPoint& point, const Room& room, const RayScene& rays);

} // namespace lampwright
