#include "render/design/surface_means.h"

#include "render/rays/parallel.h"
#include "render/scene/color.h"
#include "render/trace/walk.h"

#include <numeric>

namespace lampwright {
namespace {

constexpr unsigned firstDraws = 6;
constexpr unsigned mostDraws = 1536;
constexpr unsigned sensorsInDraw = 32;
constexpr unsigned shotsInDraw = 2048;

double standardErrorOf(std::span<const double> deviations)
{
    const auto count = static_cast<double>(deviations.size());
    return std::sqrt(std::transform_reduce(deviations.begin(), deviations.end(), deviations.begin(), 0.0) /
                     (count * (count - 1)));
}

} // namespace

SurfaceMeans::SurfaceMeans(const Room& room, const RoomGauges& gauges, const LightBatch& lights,
                           const MeasureOptions& options, std::stop_token stop)
    : m_room(room),
      m_gauges(gauges),
      m_lights(lights),
      m_options(options),
      m_stop(std::move(stop)),
      m_walls(sidesOf(room.outline))
{
    std::vector<LightSet::Member> others;
    for (size_t i = 0; i < lights.stated.size(); ++i) {
        const LightSet::Member& member = lights.lights.members[i];
        if (member.emitter.isDistant() || member.emitter.inverseRange > 0 || !holds(room, member.emitter.position)) {
            others.push_back(member);
        } else if (const double flux = member.lobe.flux * member.strength(); flux > 0) {
            m_own.push_back(i);
            m_fluxUpTo.push_back((m_fluxUpTo.empty() ? 0 : m_fluxUpTo.back()) + flux);
        }
    }
    if (!others.empty())
        m_others.emplace(lights.lights.rays, std::move(others));
}

std::pair<Meter, PointReading> SurfaceMeans::over(RoomGauges::Surface surface, double negligibleError) const
{
    const double area =
        surface == RoomGauges::Surface::Walls ? perimeterOf(m_room.outline) * m_room.height : areaOf(m_room.outline);
    std::vector<Gauge> draws;
    std::vector<double> shot;
    std::vector<double> sums;
    PointReading mean;
    for (unsigned wanted = firstDraws; !mean.settled && draws.size() < mostDraws;) {
        const size_t first = draws.size();
        draws.resize(wanted);
        shot.resize(wanted);
        tbb::parallel_for(first, draws.size(), [&](size_t i) {
            draws[i] = m_gauges.spreadOver(surface, sensorsInDraw, i);
            shot[i] = shotFlux(surface, i) / area;
            if (const LightSet* lights = denseLightsFor(surface))
                shot[i] += denseLux(surface, i, *lights) * draws[i].places[0].weight;
        });
        std::vector<MeterPoint> sensors;
        for (const Gauge& draw : std::span(draws).subspan(first))
            sensors.insert(sensors.end(), draw.sensors.begin(), draw.sensors.end());
        const std::vector<double> lux = sensed(surface, sensors);
        for (auto next = lux.begin(); const Gauge& draw : std::span(draws).subspan(first)) {
            const auto begin = std::exchange(next, next + std::ssize(draw.sensors));
            sums.push_back(std::reduce(begin, next));
        }

        // Both parts are means over as much of the surface as counts.
        double count = 1e-300;
        double open = 1e-300;
        for (const Gauge& draw : draws) {
            count += static_cast<double>(draw.sensors.size()) / wanted;
            open += draw.places[0].weight / wanted;
        }
        const double sensedMean = std::reduce(sums.begin(), sums.end()) / wanted / count;
        const double shotMean = open > 1e-6 ? std::reduce(shot.begin(), shot.end()) / wanted / open : 0;
        std::vector<double> deviations(wanted);
        for (size_t i = 0; i < wanted && open > 1e-6; ++i)
            deviations[i] = (sums[i] - sensedMean * static_cast<double>(draws[i].sensors.size())) / count +
                            (shot[i] - shotMean * draws[i].places[0].weight) / open;
        mean.lux = sensedMean + shotMean;
        mean.error = standardErrorOf(deviations);
        const double excess = mean.error / std::max(0.02 * m_options.precision * mean.lux, negligibleError);
        mean.settled = excess <= 1;
        wanted = std::min(static_cast<unsigned>(wanted * std::clamp(excess * excess, 1.5, 4.0)), mostDraws);
    }
    mean.position = draws[0].places[0].position;
    return {draws[0].meter, mean};
}

std::vector<double> SurfaceMeans::sensed(RoomGauges::Surface surface, std::span<const MeterPoint> sensors) const
{
    const bool isBounceAlone = surface != RoomGauges::Surface::Faces || denseLightsFor(surface) != nullptr;
    std::vector<double> lux(sensors.size());
    std::ranges::transform(readPoints(m_lights, sensors, ProbeGoal(m_options, sensors.size()), {m_stop}), lux.begin(),
                           isBounceAlone ? &PointReading::bounced : &PointReading::lux);
    return lux;
}

const LightSet* SurfaceMeans::denseLightsFor(RoomGauges::Surface surface) const
{
    if (surface != RoomGauges::Surface::Faces)
        return m_others ? &*m_others : nullptr;
    return m_lights.lights.hasDaylight() ? &m_lights.lights : nullptr;
}

double SurfaceMeans::denseLux(RoomGauges::Surface surface, unsigned draw, const LightSet& lights) const
{
    const Gauge places = m_gauges.spreadOver(surface, (lights.hasDaylight() ? 64 : 4) * sensorsInDraw, ~draw);
    dvec3 sum(0);
    Walk walk(lights, 0, Walk::Sums::Mixed, {&sum, 1});
    for (unsigned i = 0; const MeterPoint& point : places.sensors)
        walk.addDirect(point.sensorIn(*lights.rays), {draw, i++}, {});
    walk.finish();
    return luminance(sum) / std::max(static_cast<double>(places.sensors.size()), 1.0);
}

double SurfaceMeans::shotFlux(RoomGauges::Surface surface, unsigned draw) const
{
    if (surface == RoomGauges::Surface::Faces || m_own.empty())
        return 0;
    double lumens = 0;
    for (unsigned i = 0; i < shotsInDraw; ++i) {
        const Sampler sampler{mixSeeds(draw, shotsInDraw), i};
        const size_t own =
            std::upper_bound(m_fluxUpTo.begin(), m_fluxUpTo.end() - 1, sampler.number(2) * m_fluxUpTo.back()) -
            m_fluxUpTo.begin();
        const double chance = (m_fluxUpTo[own] - (own > 0 ? m_fluxUpTo[own - 1] : 0)) / m_fluxUpTo.back();
        const LightSet::Member& member = m_lights.lights.members[m_own[own]];
        const Shot shot = m_lights.lights.shoot(member, member.sunMap, sampler, false);
        lumens += luminance(shot.flux * member.weight * arriving(surface, shot.ray)) / chance;
    }
    return lumens / shotsInDraw;
}

vec3 SurfaceMeans::arriving(RoomGauges::Surface surface, const Segment& ray) const
{
    const RayScene& rays = *m_lights.lights.rays;
    const Ray way{rays.origin() + dvec3(ray.origin), dvec3(ray.direction)};
    const bool wantsCeiling = surface == RoomGauges::Surface::Ceiling;

    // Where it would leave the room, were that empty.
    dvec3 facing(0, way.direction.y > 0 ? -1 : 1, 0);
    double length = way.direction.y == 0
                        ? infinity
                        : ((way.direction.y > 0 ? m_room.ceiling() : m_room.floor) - way.origin.y) / way.direction.y;
    for (const Side& wall : m_walls) {
        const double approach = -dot(wall.inwards, onPlan(way.direction));
        const double reach = approach > 0 ? wall.distanceInwards(onPlan(way.origin)) / approach : infinity;
        if (reach > -1e-3 && reach < length &&
            std::abs(wall.distanceAlong(onPlan(way.at(reach))) - wall.length / 2) <= wall.length / 2 + 1e-6)
            std::tie(length, facing) = std::pair(reach, atHeight(wall.inwards, 0));
    }
    const auto partUpTo = [&](double distance, const dvec3& normal) {
        const bool isWanted = wantsCeiling ? normal.y < -0.5 : std::abs(normal.y) < 0.5;
        if (!isWanted || m_gauges.isInInnerRoom({way.at(distance), normal}))
            return vec3(0);
        const auto open = static_cast<float>(distance - 5e-4 / std::max(std::abs(dot(normal, way.direction)), 0.01));
        return open > ray.start ? rays.transmittance({ray.origin, ray.direction, open, ray.start}) : vec3(1);
    };
    // A model's own surfaces may lie a little within the room.
    if (const Hit hit = m_room.surfaces ? Hit() : rays.intersect(ray, Sight::LightOpaque);
        hit && hit.distance < length) {
        const dvec3 point = way.at(hit.distance);
        const dvec3 normal(rays.surfaceAt(hit, ray.direction).faceNormal);
        const Side& wall = m_walls[nearestSide(m_walls, onPlan(point))];
        const bool isNear = wantsCeiling ? m_room.ceiling() - point.y < m_gauges.slackOf(surface)
                                         : wall.distanceTo(onPlan(point)) < m_gauges.slackOf(surface) &&
                                               dot(onPlan(normal), wall.inwards) > 0.5;
        return isNear ? partUpTo(hit.distance, normal) : vec3(0);
    }
    return std::isfinite(length) ? partUpTo(length, facing) : vec3(0);
}

} // namespace lampwright
