#include "render/trace/year/patch_walk.h"

#include "render/scene/color.h"

#include <numeric>

namespace lampwright {
namespace {

constexpr unsigned pathsAtOnce = 16; // From each point.

/// The sampler's dimensions for a path's way on from a vertex, and for its aimed ray. The best come first.
std::pair<unsigned, unsigned> patchDimensionsOf(unsigned bounce)
{
    constexpr std::array<std::pair<unsigned, unsigned>, 4> first{{{0, 0}, {5, 2}, {9, 7}, {13, 11}}};
    return bounce < first.size() ? first[bounce] : std::pair(4 * bounce, 4 * bounce + 2);
}

/// Most of its diffuse colour. Any value that ignores the view will do, since a path's own point takes the rest.
vec3 sharedColorOf(const Landing& landing, const Vertex& vertex)
{
    const Coverage& coverage = landing.coverage;
    if (landing.tint != vec3(1) || landing.factor != 1 || coverage.opacity() < 1 || vertex.isShade)
        return vec3(0);
    return coverage.finish.color * ((1 - coverage.finish.metallic) * (1 - 0.1F * coverage.finish.specular));
}

float overcastLuminanceFrom(const vec3& direction)
{
    return direction.y < 0 ? static_cast<float>(usualGround / pi) : (1 + 2 * direction.y) * (3 / (7 * glsl::PI));
}

} // namespace

PatchWalk::PatchWalk(const RayScene& rays, std::span<const Aperture> apertures, std::span<const Sensor> sensors,
                     std::uint32_t seed)
    : m_rays(rays), m_apertures(apertures), m_sensors(sensors), m_seed(seed)
{
}

void PatchWalk::advance()
{
    for (m_run = 0; m_run < runs; ++m_run)
        traceRun();
    m_pathsPerRun += pathsAtOnce;
}

void PatchWalk::traceRun()
{
    m_parts.assign(m_sensors.size() * pathsAtOnce, {});
    for (unsigned lane = 0; lane < m_sensors.size(); ++lane) {
        const WaysOut ways(m_apertures, m_sensors[lane], false);
        const std::uint32_t seed = mixSeeds(m_seed, lane * runs + m_run);
        for (unsigned i = 0; i < pathsAtOnce; ++i)
            start(m_sensors[lane], ways, {seed, m_pathsPerRun + i});
    }
    for (bool isFirst = true; !m_paths.empty(); isFirst = false) {
        m_arriving.swap(m_paths);
        m_arrivingRays.swap(m_pathRays);
        m_paths.clear();
        m_pathRays.clear();
        m_hits.resize(m_arriving.size());
        m_rays.intersect(m_arrivingRays, Sight::Light, m_hits, Spread::Scattered);
        m_rayCount += m_hits.size();
        for (size_t i = 0; i < m_hits.size(); ++i)
            arrive(m_arriving[i], m_arrivingRays[i], m_hits[i]);
        if (isFirst)
            shareOut();
    }
    traceAimed();
}

void PatchWalk::start(const Sensor& sensor, const WaysOut& ways, const Sampler& sampler)
{
    constexpr float rouletteScale = 2 / Sensor::albedo;
    const auto number = static_cast<unsigned>(m_paths.size());
    const vec2 u = sampler.pair(0);
    if (!ways.isEmpty()) {
        const vec3 way = ways.sample(u);
        if (const float own = sensor.density(way); own > 0) {
            m_aimed.push_back({number, true, {vec3(Sensor::albedo * own / (own + ways.density(way)))}});
            m_aimedRays.push_back({sensor.rebound, way});
        }
    }
    const vec3 direction = sensor.scatter(u);
    m_paths.push_back({sampler,
                       number,
                       {vec3(Sensor::albedo)},
                       {sampler.number(4), rouletteScale},
                       sensor,
                       false,
                       sensor.density(direction)});
    m_pathRays.push_back({sensor.rebound, direction});
}

void PatchWalk::arrive(Path& path, const Segment& ray, const Hit& hit)
{
    const Landing landing = land(m_rays, ray, hit, {path.sampler.seed + path.bounce, path.sampler.index});
    m_rayCount += landing.rays;
    path.load = path.load * (landing.tint * landing.factor);
    if (!landing.hit) {
        const WaysOut ways(m_apertures, path.from, path.isFromShade);
        const float weight = ways.isEmpty() ? 1 : path.density / (path.density + ways.density(ray.direction));
        deposit(path.number, path.bounce == 0, path.load * (weight / path.roulette.survival), ray.direction);
        return;
    }
    const Vertex vertex = landing.vertex(m_rays, ray.direction);
    if (vertex.albedo <= 0)
        return;
    const vec3 matte = path.bounce++ == 0 ? sharedColorOf(landing, vertex) : vec3(0);
    if (matte != vec3(0))
        offerToNeighbours(path.number, vertex);
    scatter(path, vertex, matte);
}

/// `matte` is the colour that moves from the path's own load to the shared one.
void PatchWalk::scatter(Path& path, const Vertex& vertex, const vec3& matte)
{
    const auto loadTowards = [&](const vec3& direction) {
        const vec3 response = vertex.response(direction).sum();
        const vec3 moved = matte * (std::max(dot(vertex.normal, direction), 0.0F) / glsl::PI);
        return Load{path.load.own * (response - moved), path.load.shared * response + path.load.own * moved};
    };
    const auto [heading, place] = patchDimensionsOf(path.bounce);
    if (const WaysOut ways(m_apertures, vertex, vertex.isShade); !ways.isEmpty()) {
        const vec3 way = ways.sample(path.sampler.pair(place));
        if (const float cosine = dot(vertex.normal, way); cosine > 0 || vertex.isShade) {
            const float density = ways.density(way) + std::max(vertex.density(way), 0.0F);
            m_aimed.push_back({path.number, false, loadTowards(way) * (1 / (density * path.roulette.survival))});
            m_aimedRays.push_back({cosine < 0 ? vertex.behind() : vertex.departure, way});
        }
    }
    const float strength = largestOf(abs(path.load.own) + path.load.shared) * vertex.albedo;
    if (!path.roulette.spares(strength, static_cast<int>(path.bounce)))
        return;
    const vec3 direction = vertex.scatter(path.sampler.pair(heading));
    path.density = vertex.density(direction);
    if (!(path.density > 0))
        return;
    path.load = loadTowards(direction) * (1 / path.density);
    path.from = vertex;
    path.isFromShade = vertex.isShade;
    m_paths.push_back(path);
    m_pathRays.push_back({vertex.startTowards(direction), direction});
}

void PatchWalk::offerToNeighbours(unsigned path, const Vertex& vertex)
{
    for (size_t lane = 0; lane < m_sensors.size(); ++lane) {
        const Sensor& sensor = m_sensors[lane];
        const vec3 way = sensor.rebound - vertex.position;
        const float squared = dot(way, way);
        const float facing = std::max(-dot(way, sensor.normal), 0.0F) * std::max(dot(way, vertex.faceNormal), 0.0F);
        float& part = m_parts[path][lane] = facing / (squared * squared + glsl::TINY);
        if (lane == path / pathsAtOnce) {
            part += glsl::TINY;
        } else if (part > 0) {
            const vec3 clear = sensor.rebound - vertex.rebound;
            const float gap = length(clear);
            m_offers.push_back(&part);
            m_offerRays.push_back({vertex.rebound, clear / gap, gap});
        }
    }
}

void PatchWalk::shareOut()
{
    m_passed.resize(m_offerRays.size());
    m_rays.transmittance(m_offerRays, m_passed);
    m_rayCount += m_passed.size();
    // What lies behind glass is left to the point's own paths.
    for (size_t i = 0; i < m_offers.size(); ++i)
        if (m_passed[i] != vec3(1))
            *m_offers[i] = 0;
    for (Lanes& parts : m_parts)
        if (const float sum = std::reduce(parts.begin(), parts.end()); sum > 0)
            for (float& part : parts)
                part /= sum;
    m_offers.clear();
    m_offerRays.clear();
}

void PatchWalk::traceAimed()
{
    m_passed.resize(m_aimedRays.size());
    m_rays.transmittance(m_aimedRays, m_passed, Spread::Scattered);
    m_rayCount += m_passed.size();
    for (size_t i = 0; i < m_aimed.size(); ++i)
        if (m_passed[i] != vec3(0))
            deposit(m_aimed[i].path, m_aimed[i].isDirect, m_aimed[i].load * m_passed[i], m_aimedRays[i].direction);
    m_aimed.clear();
    m_aimedRays.clear();
}

void PatchWalk::deposit(unsigned path, bool isDirect, const Load& load, const vec3& direction)
{
    if (!carriesLight(abs(load.own) + load.shared))
        return;
    Sums& sums = isDirect ? m_direct : m_bounced;
    LanesOf<double>& patch = sums.patches[patchOf(direction)];
    LanesOf<double>& overcast = sums.overcast[m_run];
    const double brightness = overcastLuminanceFrom(direction);
    const double own = luminance(load.own);
    patch[path / pathsAtOnce] += own;
    overcast[path / pathsAtOnce] += own * brightness;
    if (isDirect)
        return;
    const float shared = luminance(load.shared);
    const Lanes& parts = m_parts[path];
#pragma omp simd
    for (size_t lane = 0; lane < laneCount; ++lane) {
        const double value = shared * parts[lane];
        patch[lane] += value;
        overcast[lane] += value * brightness;
    }
}

} // namespace lampwright
