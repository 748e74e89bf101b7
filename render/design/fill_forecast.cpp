#include "render/design/fill_forecast.h"

#include "render/rays/parallel.h"
#include "render/scene/color.h"
#include "render/trace/glare.h"

namespace lampwright {

FillForecast::FillForecast(const RoomGauges& gauges, const RayScene& rays, const Light& fixture, RoomReading without)
    : m_plane(gauges.workPlane()),
      m_eyes(gauges.eyes()),
      m_rays(rays),
      m_fixture{emitterOf(fixture), weightOf(fixture)},
      m_without(std::move(without))
{
}

void FillForecast::learn(const std::vector<dvec2>& places, RoomReading reading)
{
    m_places = places;
    m_reading = std::move(reading);
    m_direct = directLux(places);
    m_glare.reset();
}

RoomReading FillForecast::roughlyWith(size_t count) const
{
    const double factor = static_cast<double>(count) / static_cast<double>(m_places.size());
    RoomReading forecast = m_reading;
    const auto scale = [factor](AreaReading& part, const AreaReading& without) {
        part.reading.mean = without.reading.mean + factor * (part.reading.mean - without.reading.mean);
        part.reading.uniformity = 1;
    };
    for (const auto part :
         {&RoomReading::workPlane, &RoomReading::walls, &RoomReading::ceiling, &RoomReading::cylindrical})
        scale(forecast.*part, m_without.*part);
    for (size_t i = 0; i < forecast.tasks.size(); ++i)
        scale(forecast.tasks[i], m_without.tasks[i]);
    return forecast;
}

RoomReading FillForecast::with(const std::vector<dvec2>& places)
{
    const double factor = static_cast<double>(places.size()) / static_cast<double>(m_places.size());
    constexpr double nearBounce = 1.1; // Some of the bounced light follows the direct light.
    RoomReading forecast = roughlyWith(places.size());
    std::vector<PointReading> points = m_reading.workPlane.reading.points;
    const std::vector<double>& direct = directLux(places);
    for (size_t i = 0; i < points.size(); ++i) {
        const double others = m_without.workPlane.reading.points[i].lux;
        points[i].lux = others + factor * (points[i].lux - others) + nearBounce * (direct[i] - factor * m_direct[i]);
    }
    forecast.workPlane.reading = readingOf({}, std::move(points));
    return forecast;
}

double FillForecast::ugrWith(const std::vector<dvec2>& places) const
{
    if (!m_glare)
        m_glare = worstGlare(m_places);
    if (!m_reading.ugr || *m_glare <= 0)
        return m_reading.ugr.value_or(0);
    // The bounced light at the eye rises with their number.
    return *m_reading.ugr + 8 * std::log10(worstGlare(places) / *m_glare * static_cast<double>(m_places.size()) /
                                           static_cast<double>(places.size()));
}

std::vector<WeightedEmitter> FillForecast::emittersAt(const std::vector<dvec2>& places) const
{
    std::vector<WeightedEmitter> emitters(places.size(), m_fixture);
    for (size_t i = 0; i < places.size(); ++i)
        emitters[i].emitter.position = atHeight(places[i], m_fixture.emitter.position.y);
    return emitters;
}

const std::vector<double>& FillForecast::directLux(const std::vector<dvec2>& places)
{
    std::vector<double> key;
    for (const dvec2& place : places)
        key.insert(key.end(), {place.x, place.y});
    std::vector<double>& known = m_directLux[key];
    if (!known.empty())
        return known;
    const Emitter& emitter = m_fixture.emitter;
    std::vector<double> lux(m_plane.sensors.size());
    tbb::parallel_for(size_t{0}, lux.size(), [&](size_t i) {
        const Sensor sensor = m_plane.sensors[i].sensorIn(m_rays);
        for (const dvec2& place : places) {
            const vec3 way(atHeight(place, emitter.position.y) - m_plane.sensors[i].position);
            const vec3 towards = normalize(way);
            const vec3 open = emitter.intensity(-towards * emitter.axes) * std::max(towards.y, 0.0F) / dot(way, way);
            if (open != vec3(0))
                lux[i] += luminance(m_fixture.weight *
                                    dvec3(open * m_rays.transmittance({sensor.rebound, towards, 0.98F * length(way)})));
        }
    });
    known = m_plane.atPlaces(lux);
    return known;
}

double FillForecast::worstGlare(const std::vector<dvec2>& places) const
{
    const std::vector<WeightedEmitter> emitters = emittersAt(places);
    std::vector<double> sums(m_eyes.size() + 1);
    tbb::parallel_for(size_t{0}, m_eyes.size(), [&](size_t i) { sums[i] = glareOf(emitters, m_eyes[i], m_rays); });
    return std::ranges::max(sums);
}

} // namespace lampwright
