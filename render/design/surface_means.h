#pragma once

#include "render/design/room_gauges.h"
#include "render/trace/point_readings.h"

namespace lampwright {

/// Finds the mean lux over a room's walls, ceiling or faces, by independent draws of sensors, until their scatter is
/// within twice the precision. The direct light of the room's own lamps is counted by rays from those, since sensors
/// would seldom meet the bright patch beside a lamp. That of other lights, such as a patch of sun, is read at many more
/// places than the bounced light is.
class SurfaceMeans {
public:
    /// The arguments must outlive it.
    SurfaceMeans(const Room& room, const RoomGauges& gauges, const LightBatch& lights, const MeasureOptions& options,
                 std::stop_token stop);

    /// With the gauge's name and target, before maintenance. Throws Cancelled.
    std::pair<Meter, PointReading> over(RoomGauges::Surface surface, double negligibleError) const;

private:
    /// The lux of each sensor, less any that shotFlux() and denseLux() give.
    std::vector<double> sensed(RoomGauges::Surface surface, std::span<const MeterPoint> sensors) const;
    /// One estimate of the mean direct lux from those lights.
    double denseLux(RoomGauges::Surface surface, unsigned draw, const LightSet& lights) const;
    /// Null where there are none.
    const LightSet* denseLightsFor(RoomGauges::Surface surface) const;
    /// One estimate of the lumens that come straight from the room's lamps.
    double shotFlux(RoomGauges::Surface surface, unsigned draw) const;
    /// The part of a ray's light that reaches the surface.
    vec3 arriving(RoomGauges::Surface surface, const Segment& ray) const;

    const Room& m_room;
    const RoomGauges& m_gauges;
    const LightBatch& m_lights;
    MeasureOptions m_options;
    std::stop_token m_stop;
    std::vector<Side> m_walls;
    std::vector<size_t> m_own;
    std::vector<double> m_fluxUpTo; ///< Over those.
    std::optional<LightSet> m_others;
};

} // namespace lampwright
