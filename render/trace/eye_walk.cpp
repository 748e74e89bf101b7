#include "render/trace/eye_walk.h"

#include "render/trace/highlights.h"

#include <bit>

namespace lampwright {
namespace {

// A route's sampler has these dimensions, and two for each bounce.
constexpr unsigned survivalDimension = 10;
constexpr unsigned highlightDimension = 11;
constexpr unsigned offerDimension = 12;

/// The first is the most evenly spread together with the place in the pixel.
unsigned headingDimension(int bounce)
{
    return 2 * bounce + (bounce < 4 ? 2 : sobolDimensions);
}

// The branches of a sampler, beside those that the camera's own rays take.
constexpr unsigned directPurpose = 1;
constexpr unsigned bouncePurpose = 2;
constexpr unsigned lotPurpose = 64;
constexpr unsigned highlightPurpose = 128;

} // namespace

EyeWalk::EyeWalk(const LightSet& lights, const Options& options, std::span<dvec3> sums)
    : m_rays(*lights.rays), m_options(options), m_walk(lights, options.bounces, Walk::Sums::Mixed, sums)
{
    if (options.favoursEye)
        m_walk.favourTheEye();
}

void EyeWalk::start(std::span<const Pixel> pixels)
{
    m_pixels = pixels;
    m_weights.assign(pixels.size(), 0);
    m_lots.assign(pixels.size() * Film::LayerCount, {});
}

void EyeWalk::add(const Sensor& sensor, const Route& route)
{
    light(sensor, route, 1);
}

void EyeWalk::add(const Vertex& vertex, const Route& route)
{
    constexpr float onset = 4; // Reflections are thinned once they have faded by this factor.
    if (const float strength = largestOf(route.throughput) * vertex.albedo; vertex.isPolished() && strength > 0)
        mirror(vertex, {route, {route.sampler.number(survivalDimension), onset / strength}});
    offer(vertex, route);
}

void EyeWalk::finish()
{
    followReflections();
    lightCandidates();
    m_walk.finish();
}

void EyeWalk::mirror(const Vertex& vertex, const Reflection& reflection)
{
    const Route& route = reflection.route;
    const vec2 heading = route.sampler.pair(headingDimension(route.bounce));
    const HighlightDice dice{heading,
                             route.sampler.number(highlightDimension),
                             {mixSeeds(route.sampler.seed, highlightPurpose + route.bounce), route.sampler.index}};
    addHighlights(m_walk, vertex, dice, {slotOf(route.pixel, route.layer), route.throughput});

    Reflection next = reflection;
    next.route.throughput *= reflection.roulette.survival;
    if (route.bounce >= m_options.bounces ||
        !next.roulette.spares(largestOf(next.route.throughput) * vertex.polishAlbedo(), route.bounce))
        return;
    const auto [direction, reflectance] = vertex.mirrored(heading);
    if (!carriesLight(reflectance))
        return;
    next.route.throughput *= reflectance / next.roulette.survival;
    next.route.layer = Film::Bounced;
    ++next.route.bounce;
    next.spread += distance(direction, reflect(-vertex.toView, vertex.normal));
    m_reflections.push_back(next);
    m_reflectedRays.push_back({vertex.rebound, direction});
}

void EyeWalk::followReflections()
{
    while (!m_reflections.empty()) {
        m_arriving.swap(m_reflections);
        m_arrivingRays.swap(m_reflectedRays);
        m_reflections.clear();
        m_reflectedRays.clear();
        m_hits.resize(m_arriving.size());
        m_rays.intersect(m_arrivingRays, Sight::Light, m_hits, Spread::Scattered);
        for (size_t i = 0; i < m_hits.size(); ++i)
            if (m_hits[i])
                arrive(m_arriving[i], m_arrivingRays[i], m_hits[i]);
    }
}

void EyeWalk::arrive(Reflection& reflection, const Segment& ray, const Hit& hit)
{
    Route& route = reflection.route;
    if (const Material& material = *m_rays.parts()[hit.part].material;
        !mayBePolished(material) && !material.isTranslucent()) {
        const float albedo = std::max(largestOf(vec3(material.color)), 0.05F);
        offer({route, largestOf(route.throughput) * albedo, hit, ray.direction});
        return;
    }
    const Landing landing = land(m_rays, ray, hit, {route.sampler.seed + route.bounce, route.sampler.index});
    if (!landing.hit)
        return;
    route.throughput *= landing.tint * landing.factor;
    Vertex vertex = landing.vertex(m_rays, ray.direction);
    if (vertex.isPolished()) {
        if (m_options.favoursEye)
            blur(vertex, landing.hit, reflection);
        mirror(vertex, reflection);
    }
    offer(vertex, route);
}

/// A ray that gloss has sent well aside is one of few that go that way, and a highlight that it met would be a speck.
/// So the polish that it meets is blurred by part of what its bundle covers. The error falls as fast as the noise does.
void EyeWalk::blur(Vertex& vertex, const Hit& hit, Reflection& reflection) const
{
    constexpr float widest = 0.25F;
    constexpr float firstPart = 0.7F; // Of the bundle's variance, for a pixel's first ray.
    const Pixel& pixel = m_pixels[reflection.route.pixel];
    const float rays = static_cast<float>(pixel.paths) * static_cast<float>(pixel.sampler.index + 1);
    reflection.width += reflection.spread * hit.distance;
    const float turn = reflection.width * m_rays.curvatureAt(hit);
    const float tilt = turn + reflection.spread / 2;
    reflection.spread += 2 * turn;
    const float alpha = std::sqrt(vertex.alpha() * vertex.alpha() + firstPart * tilt * tilt / std::sqrt(rays));
    vertex.blurPolish(std::min(widest, alpha));
}

void EyeWalk::offer(const Vertex& vertex, Route route)
{
    constexpr float leastPart = 0.02F; // Polished metal scatters far less than this broadly.
    if (const float chance = vertex.broadAlbedo / (leastPart * vertex.albedo); chance < 1) {
        if (route.sampler.number(offerDimension) >= chance)
            return;
        route.throughput /= chance;
    }
    const float weight = largestOf(route.throughput) * vertex.broadAlbedo;
    if (!(weight > 0))
        return;
    const Vertex broad = vertex.withoutPolish();
    if (m_pixels[route.pixel].paths == 1 && route.bounce == 0) {
        m_weights[route.pixel] += weight;
        light(broad, route, m_options.bouncePaths);
    } else {
        m_vertices.push_back(broad);
        offer({route, weight});
    }
}

void EyeWalk::offer(const Candidate& candidate)
{
    m_candidates.push_back(candidate);
    m_weights[candidate.route.pixel] += candidate.weight;
    m_lots[slotOf(candidate.route.pixel, candidate.route.layer)].length += candidate.weight;
}

/// A lot that holds little of its pixel's weight gets fewer marks, or only the chance of one.
void EyeWalk::placeMarks(unsigned pixel, int layer)
{
    constexpr float mostMarks = 4;
    constexpr float fullPart = 1.0F / 3;
    Lot& lot = m_lots[slotOf(pixel, layer)];
    if (lot.length == 0)
        return;
    const auto& [sampler, paths] = m_pixels[pixel];
    const float most = paths == 1 || m_options.isTrial ? 1 : mostMarks;
    const float wanted = most * std::min(lot.length / m_weights[pixel] / fullPart, 1.0F);
    const unsigned marks = std::bit_floor(std::max(static_cast<unsigned>(wanted), 1U));
    lot.spacing = lot.length / std::min(wanted, static_cast<float>(marks));
    const Sampler own = sampler.branch(lotPurpose + layer);
    lot.toMark = own.number(0) * lot.spacing;
    lot.sampler = {mixSeeds(own.seed, marks), sampler.index * marks};
}

void EyeWalk::lightCandidates()
{
    for (unsigned pixel = 0; pixel < m_pixels.size(); ++pixel)
        for (int layer = 0; layer < Film::LayerCount; ++layer)
            placeMarks(pixel, layer);
    auto shaded = m_vertices.begin();
    for (const auto& [route, weight, hit, direction] : m_candidates) {
        Lot& lot = m_lots[slotOf(route.pixel, route.layer)];
        for (lot.toMark -= weight; lot.toMark < 0 && lot.spacing > 0; lot.toMark += lot.spacing, ++lot.sampler.index)
            light(hit ? Landing{hit, Passage(m_rays, direction).cross(hit)}.vertex(m_rays, direction) : *shaded,
                  {route.pixel, lot.sampler, route.throughput * (lot.spacing / weight), route.layer, route.bounce}, 1);
        shaded += hit ? 0 : 1;
    }
    m_candidates.clear();
    m_vertices.clear();
}

template <typename Point>
void EyeWalk::light(const Point& point, const Route& route, unsigned bouncePaths)
{
    const auto slot = [&](Film::Layer layer) { return slotOf(route.pixel, m_options.isTrial ? Film::Direct : layer); };
    m_walk.addDirect(point, route.sampler.branch(directPurpose), {slot(route.layer), route.throughput});
    const Sampler first = route.sampler.branch(bouncePurpose);
    for (unsigned path = 0; path < bouncePaths; ++path)
        m_walk.addBounced(point, {first.seed, first.index * bouncePaths + path},
                          {slot(Film::Bounced), route.throughput / static_cast<float>(bouncePaths)}, route.bounce);
}

} // namespace lampwright
