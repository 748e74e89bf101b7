#include "render/trace/sensor.h"

namespace lampwright {

Sensor MeterPoint::sensorIn(const RayScene& rays) const
{
    const vec3 place(position - rays.origin());
    const vec3 facing(normal);
    const vec3 start = place + rays.clearance(place) * facing;
    return {{place, facing, facing, start, start}};
}

} // namespace lampwright
