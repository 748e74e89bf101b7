#include "render/trace/walk.h"

namespace lampwright {
namespace {

/// The sampler's dimensions for one bounce. The best ones go to the choices that matter most.
struct BounceDimensions {
    unsigned heading;
    unsigned choice;
    unsigned place;
};

constexpr unsigned lotDimension = 2;

BounceDimensions dimensionsOf(int bounce)
{
    constexpr std::array<BounceDimensions, 3> first = {{{0, 3, 8}, {4, 6, 12}, {10, 7, 14}}};
    const auto base = static_cast<unsigned>(sobolDimensions + 5 * bounce);
    return bounce < std::ssize(first) ? first[bounce] : BounceDimensions{base, base + 2, base + 3};
}

/// Paths are thinned once their throughput has fallen by this factor.
constexpr float rouletteOnset = 2;
/// Past this bounce, survival also falls with the square of the depth. That ends every path, yet cuts none off.
constexpr float patientBounces = 256;
constexpr int endlessBounces = 2048;

/// The part of a first bounce that is left to shots, from the two ways' densities at the bouncing surface.
float shotWeight(float shotDensity, float pathDensity)
{
    const float ratio = pathDensity / shotDensity;
    return ratio < 4 ? 1 / (1 + ratio * ratio) : 0;
}

float shotDensityAt(const LightSet::Member& member, const Arrival& arrival, const SurfacePoint& surface)
{
    return member.shotRate * member.emission.density(member.source, arrival, surface.position) *
           std::max(dot(surface.faceNormal, arrival.direction), 0.0F);
}

} // namespace

Walk::Walk(const LightSet& lights, int bounces, Sums kind, std::span<dvec3> sums)
    : m_lights(lights), m_rays(*lights.rays), m_bounces(bounces), m_kind(kind), m_sums(sums)
{
}

template <size_t Picks>
void Walk::sampleLights(const Vertex& vertex, const std::array<float, Picks>& numbers,
                        const std::array<vec2, Picks>& places, const Destination& destination, float pathDensity)
{
    for (const LightTree* tree : {&m_lights.suns, &m_lights.lamps}) {
        if (tree->isEmpty())
            continue;
        std::array<LightTree::Choice, Picks> choices;
        tree->choose(tree == &m_lights.suns ? vec3(0) : vertex.position, vertex.normal, numbers, choices);
        for (size_t pick = 0; pick < Picks; ++pick)
            if (const auto [light, chance] = choices[pick]; chance > 0)
                sampleLight(light, vertex, places[pick],
                            {destination.slot, destination.throughput * (1 / (chance * Picks))}, pathDensity * chance);
    }
}

void Walk::addDirect(const Vertex& vertex, const Sampler& sampler, const Destination& destination)
{
    constexpr unsigned picks = 4;
    if (m_lights.members.size() <= picks) {
        for (int light = 0; light < std::ssize(m_lights.members); ++light)
            sampleLight(light, vertex, sampler.pair(0), destination, 0);
        return;
    }
    std::array<float, picks> numbers;
    std::array<vec2, picks> places;
    for (unsigned pick = 0; pick < picks; ++pick) {
        const Sampler finer{sampler.seed, sampler.index * picks + pick};
        numbers[pick] = finer.number(0);
        places[pick] = finer.pair(1);
    }
    sampleLights(vertex, numbers, places, destination, 0);
}

void Walk::addBounced(const Vertex& vertex, const Sampler& sampler, const Destination& destination)
{
    const float strength = largestOf(destination.throughput) * vertex.albedo;
    if (strength <= 0 || m_lights.members.empty())
        return;
    Path path{.sampler = sampler,
              .destination = destination,
              .lot = sampler.number(lotDimension),
              .survivalScale = rouletteOnset / strength};
    leave(path, vertex);
}

void Walk::finish()
{
    traceShadows(Spread::Close);
    while (!m_paths.empty()) {
        m_arriving.swap(m_paths);
        m_arrivingRays.swap(m_pathRays);
        m_paths.clear();
        m_pathRays.clear();
        m_hits.resize(m_arriving.size());
        m_rays.intersect(m_arrivingRays, Sight::Light, m_hits, Spread::Scattered);
        m_rayCount += m_hits.size();
        for (size_t i = 0; i < m_hits.size(); ++i)
            arrive(m_arriving[i], m_arrivingRays[i], m_hits[i]);
        traceShadows(Spread::Scattered);
    }
}

Walk::Landing Walk::land(const Segment& ray, Hit hit, const Sampler& sampler)
{
    Landing landing;
    for (unsigned layer = 0; hit; ++layer) {
        const Coverage coverage = coverageAt(m_rays.parts()[hit.part], hit);
        const float chance = coverage.opacity / (coverage.opacity + largestOf(coverage.passing) + glsl::TINY);
        if (chance == 1 || sampler.branch(~layer).number(sobolDimensions) < chance) {
            landing.hit = hit;
            landing.color = coverage.color;
            landing.factor *= coverage.opacity / chance;
            break;
        }
        landing.tint *= coverage.passing;
        landing.factor /= 1 - chance;
        hit = m_rays.intersect(ray.beyond(hit.distance), Sight::Light);
        ++m_rayCount;
    }
    return landing;
}

Vertex Walk::vertexAt(const Landing& landing, const vec3& rayDirection) const
{
    return {m_rays.surfaceAt(landing.hit, rayDirection), -rayDirection,
            finishAt(m_rays.parts()[landing.hit.part], landing.hit, landing.color)};
}

void Walk::arrive(Path path, const Segment& ray, const Hit& hit)
{
    const Landing landing = land(ray, hit, {path.sampler.seed + path.bounce, path.sampler.index});
    if (!landing.hit)
        return;
    const Vertex vertex = vertexAt(landing, ray.direction);
    if (vertex.albedo <= 0)
        return;
    path.destination.throughput *= landing.tint * landing.factor;
    const BounceDimensions dimensions = dimensionsOf(path.bounce++);
    const float distance = landing.hit.distance;
    sampleLights<1>(vertex, {path.sampler.number(dimensions.choice)}, {path.sampler.pair(dimensions.place)},
                    {path.destination.slot, path.destination.throughput / path.survival},
                    path.density * dot(vertex.faceNormal, vertex.toView) / (distance * distance) + glsl::TINY);
    leave(path, vertex);
}

void Walk::leave(Path& path, const Vertex& vertex)
{
    if (path.bounce >= m_bounces)
        return;

    // Russian roulette with one lot for the whole path, so that evenly spread lots give evenly spread lengths.
    const float strength = path.survivalScale * largestOf(path.destination.throughput) * vertex.albedo;
    const float patience = patientBounces / static_cast<float>(path.bounce + 1);
    path.survival = std::min({path.survival, strength, patience * patience});
    if (path.survival <= path.lot + 0x1p-25F)
        return;
    m_endless |= path.bounce == endlessBounces && strength > 0.9F * rouletteOnset;

    if (m_lights.cumulativeShotRate.back() > 0)
        joinShot(vertex, path.sampler.branch(path.bounce),
                 {path.destination.slot, path.destination.throughput / path.survival});

    const vec3 direction = vertex.scatter(path.sampler.pair(dimensionsOf(path.bounce).heading));
    path.density = vertex.density(direction);
    if (!(path.density > 0) || dot(direction, vertex.normal) <= 0)
        return;
    path.destination.throughput *=
        vertex.glossChance == 0 ? vertex.finish.color : vertex.response(direction) / path.density;
    m_paths.push_back(path);
    m_pathRays.push_back({vertex.rebound, direction});
}

/// `pathDensity` is that of finding the vertex and picking the light, for each square metre; or 0 where no shot could
/// have found it.
void Walk::sampleLight(int light, const Vertex& vertex, const vec2& place, Destination destination, float pathDensity)
{
    const LightSet::Member& member = m_lights.members[light];
    const Source& source = member.source;
    const vec3 toLight = source.position - vertex.position;
    Arrival arrival = source.isPanel() ? source.fromPanel(toLight, place, &vertex) : source.fromCentre(toLight);
    const bool isLitPixel = pathDensity == 0 && vertex.finish.color != vec3(glsl::PI); // See Vertex::meter().
    if (isLitPixel && (source.emitter.type == LightType::Spot || source.emitter.isBeam())) {
        // Lux is read at the pixel's centre, but for the eye a beam's edge and a gobo are smoothed.
        const Arrival own = source.fromCentre(source.position - vertex.rebound);
        if (source.emitter.gobo || own.illuminance == vec3(0) || arrival.illuminance == vec3(0))
            arrival.illuminance = own.illuminance;
    }
    destination.throughput *= arrival.illuminance * vertex.response(arrival.direction);
    if (!(largestOf(destination.throughput) > 0))
        return;

    if (member.shotRate > 0 && pathDensity > 0) {
        // Shots leave from the centre, so they miss a surface that sees only the rim of a soft light.
        const auto shotsReach = [&] {
            return source.isPanel() || !source.isSoft() ||
                   m_rays.transmittance({vertex.rebound, arrival.direction, arrival.distance}) != vec3(0);
        };
        if (const float weight = shotWeight(shotDensityAt(member, arrival, vertex), pathDensity);
            weight > 0 && shotsReach())
            destination.throughput *= 1 - weight;
    }
    const Deposit deposit = depositFor(light, destination);
    if (source.emitter.shadows) {
        m_deposits.push_back(deposit);
        m_shadowRays.push_back(source.shadowRay(vertex.departure, toLight, arrival, place));
    } else {
        m_sums[deposit.slot] += deposit.value;
    }
}

void Walk::joinShot(const Vertex& vertex, const Sampler& sampler, const Destination& destination)
{
    const std::vector<float>& rates = m_lights.cumulativeShotRate;
    const float choice = sampler.number(2);
    if (choice >= rates.back())
        return;
    const auto light = static_cast<int>(std::ranges::upper_bound(rates, choice) - rates.begin());
    const LightSet::Member& member = m_lights.members[light];
    const Source& source = member.source;
    const Segment shot = m_lights.shoot(member, sampler);
    ++m_rayCount;
    const Landing landing = land(shot, m_rays.intersect(shot, Sight::Light), sampler);
    if (!landing.hit)
        return;

    const SurfacePoint lit = m_rays.surfaceAt(landing.hit, shot.direction);
    const float gap = distance(lit.rebound, vertex.rebound);
    const vec3 toLit = (lit.rebound - vertex.rebound) / gap;
    const float geometry = -dot(lit.faceNormal, toLit) / (gap * gap);
    if (!(geometry > 0) || dot(vertex.normal, toLit) <= 0)
        return;
    const vec3 toLight = source.position - lit.position;
    Arrival arrival{-shot.direction, landing.hit.distance};
    if (source.emitter.type == LightType::Area)
        arrival.illuminance = vec3(member.emission.density(source, arrival, lit.position));
    else
        arrival = source.fromCentre(toLight);
    if (arrival.illuminance == vec3(0))
        return;
    const float density = shotDensityAt(member, arrival, lit);
    const float weight = shotWeight(density, vertex.density(toLit) * geometry * m_lights.chanceOf(light, lit));
    if (weight == 0)
        return;

    const bool seesBody = source.isSoft() && !source.isPanel();
    const vec3 passed = seesBody
                            ? m_rays.transmittance(source.shadowRay(lit.departure, toLight, arrival, sampler.pair(3)))
                            : landing.tint;
    const Vertex bounce(lit, -toLit, finishAt(m_rays.parts()[landing.hit.part], landing.hit, landing.color));
    const vec3 value = vertex.response(toLit) * bounce.response(arrival.direction) * arrival.illuminance * passed *
                       (landing.factor * geometry * weight / density);
    m_deposits.push_back(depositFor(light, {destination.slot, destination.throughput * value}));
    // A shadow ray stops a little short, which in a seam would let it see through the next wall. So it is aimed a
    // little way back along the shot, which is known to be clear.
    const vec3 way = lit.rebound - std::min(3e-4F * gap, landing.hit.distance / 2) * shot.direction - vertex.rebound;
    m_shadowRays.push_back({vertex.rebound, normalize(way), length(way)});
}

Walk::Deposit Walk::depositFor(int light, const Destination& destination) const
{
    const bool isMixed = m_kind == Sums::Mixed;
    const vec3 value = isMixed ? destination.throughput * m_lights.members[light].weight : destination.throughput;
    // Degenerate geometry can overflow a float, and one such value would stay in its sum for good.
    return {isMixed ? destination.slot : destination.slot + light,
            value.r + value.g + value.b < 1e30F ? value : vec3(0)};
}

void Walk::traceShadows(Spread spread)
{
    m_passed.resize(m_shadowRays.size());
    m_rays.transmittance(m_shadowRays, m_passed, spread);
    m_rayCount += m_passed.size();
    for (size_t i = 0; i < m_passed.size(); ++i)
        m_sums[m_deposits[i].slot] += m_deposits[i].value * m_passed[i];
    m_deposits.clear();
    m_shadowRays.clear();
}

} // namespace lampwright
