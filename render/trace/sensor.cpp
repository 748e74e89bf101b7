#include "render/trace/sensor.h"

#include "render/scene/meter_grid.h"

namespace lampwright {

Sensor MeterPoint::sensorIn(const RayScene& rays) const
{
    const vec3 place(position - rays.origin());
    const vec3 facing(normal);
    const vec3 start = place + rays.clearance(place) * facing;
    return {{place, facing, facing, start, start}};
}

std::vector<MeterPoint> meterPointsOf(const Meter& meter)
{
    const dvec3 normal = aimOf(meter.direction).direction;
    std::vector<MeterPoint> points;
    for (const dvec3& position : pointsOf(meter))
        points.push_back({position, normal});
    return points;
}

} // namespace lampwright
