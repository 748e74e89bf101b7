#include "render/trace/walk.h"

#include "render/trace/mirror_path.h"

namespace lampwright {
namespace {

/// The sampler's dimensions for one bounce. The best ones go to the choices that matter most.
struct BounceDimensions {
    unsigned heading;
    unsigned choice;
    unsigned place;
};

constexpr unsigned cutoffDimension = 2;

BounceDimensions dimensionsOf(int bounce)
{
    constexpr std::array<BounceDimensions, 3> first = {{{0, 3, 8}, {4, 6, 12}, {10, 7, 14}}};
    const auto base = static_cast<unsigned>(sobolDimensions + 5 * bounce);
    return bounce < std::ssize(first) ? first[bounce] : BounceDimensions{base, base + 2, base + 3};
}

/// Paths are thinned once their throughput has fallen by this factor.
constexpr float rouletteOnset = 2;
constexpr int endlessBounces = 2048;
constexpr float aimedBranches = 0.35F; // For each vertex indoors.

template <typename Point>
constexpr bool isSurface = std::is_same_v<Point, Vertex>;

/// As Emitter::sample(), but often by the vertex's gloss where that finds the light as well.
Arrival sampleForGloss(const Emitter& emitter, const vec3& toLight, const Vertex& vertex, const vec2& u)
{
    const float chance =
        vertex.hasNarrowGloss() && emitter.isExtended() ? vertex.glossChanceFor(toLight, emitter.extent()) : 0;
    return chance > 0 ? emitter.sample(toLight, vertex.lobe(chance), u) : emitter.sample(toLight, u);
}

/// Lux is read at a pixel's centre, but for the eye a beam's edge and a gobo are smoothed over the pixel.
void smoothOverPixel(Arrival& arrival, const LightSet::Member& member, const Vertex& vertex)
{
    const Emitter& emitter = member.emitter;
    const auto* cone = std::get_if<distribution::Cone>(&emitter.distribution);
    if (!cone && (!emitter.isParallel() || emitter.isDistant()))
        return;
    const Arrival own = emitter.sample(member.position - vertex.rebound, vec2(0));
    if ((cone && cone->gobo) || own.illuminance == vec3(0) || arrival.illuminance == vec3(0))
        arrival.illuminance = own.illuminance;
}

} // namespace

Walk::Approach Walk::Approach::after(const Response& response)
{
    return {response.polished == vec3(0) ? vec3(1) : response.broad / (response.sum() + glsl::TINY)};
}

Walk::Walk(const LightSet& lights, int bounces, Sums kind, std::span<dvec3> sums, std::optional<float> photonReach)
    : m_lights(lights), m_rays(*lights.rays), m_bounces(bounces), m_kind(kind), m_sums(sums), m_photonReach(photonReach)
{
}

template <typename Start>
void Walk::addDirect(const Start& start, const Sampler& sampler, const Destination& destination)
{
    constexpr unsigned picks = 4;
    const vec2 place = sampler.pair(0);
    for (const int light : m_lights.domes)
        sampleDome(light, start, m_lights.waysOutFrom(start), place, destination, true);
    if (m_lights.members.size() <= picks) {
        for (int light = 0; light < std::ssize(m_lights.members); ++light)
            if (!m_lights.members[light].dome)
                sampleLight(light, start, place, destination, {});
        return;
    }
    std::array<float, picks> numbers;
    std::array<vec2, picks> places;
    for (unsigned pick = 0; pick < picks; ++pick) {
        const Sampler finer{sampler.seed, sampler.index * picks + pick};
        numbers[pick] = finer.number(0);
        places[pick] = finer.pair(1);
    }
    sampleLights(start, numbers, places, destination, {});
}

void Walk::addLight(int light, const Vertex& start, const vec2& place, const Destination& destination)
{
    if (m_lights.members[light].dome)
        sampleDome(light, start, m_lights.waysOutFrom(start), place, destination, false);
    else
        sampleLight(light, start, place, destination, {});
}

template <typename Start>
void Walk::addBounced(const Start& start, const Sampler& sampler, const Destination& destination, int spent)
{
    const float strength = largestOf(destination.throughput) * start.albedo;
    if (strength <= 0 || m_lights.members.empty())
        return;
    Path path{sampler, destination, {sampler.number(cutoffDimension), rouletteOnset / strength}, m_bounces - spent};
    leave(path, start, m_lights.waysOutFrom(start));
}

void Walk::finish()
{
    traceShadows();
    while (!m_paths.empty()) {
        m_arriving.swap(m_paths);
        m_arrivingRays.swap(m_pathRays);
        m_paths.clear();
        m_pathRays.clear();
        m_hits.resize(m_arriving.size());
        m_rays.intersect(m_arrivingRays, Sight::Light, m_hits, Spread::Scattered);
        m_rayCount += m_hits.size();
        for (size_t i = 0; i < m_hits.size(); ++i)
            if (m_hits[i])
                arrive(m_arriving[i], m_arrivingRays[i], m_hits[i]);
        traceShadows();
    }
}

/// For the vertex that follows the path's last.
void Walk::leaveOutPhotons(const Path& path, Vertex& vertex, float distance) const
{
    if (m_photonReach && path.bounce == 0)
        vertex.scaleBroad(1 - photonPart(distance * distance, *m_photonReach));
}

/// Returns whether it has changed the surface.
bool Walk::soften(Landing& landing) const
{
    constexpr float satin = 0.7F;
    float& roughness = landing.coverage.finish.roughness;
    const bool softens =
        m_favoursEye && roughness * roughness < polishedAlpha && m_lights.mirrors->indexOf(landing.hit) < 0;
    roughness = softens ? satin : roughness;
    return softens;
}

void Walk::arrive(Path& path, const Segment& ray, const Hit& hit)
{
    Landing landing = land(m_rays, ray, hit, {path.sampler.seed + path.bounce, path.sampler.index});
    m_rayCount += landing.rays;
    if (!landing.hit)
        return;
    const bool isSatin = soften(landing);
    const float distance = landing.hit.distance;
    Vertex vertex = landing.vertex(m_rays, ray.direction);
    const float albedo = vertex.albedo;
    leaveOutPhotons(path, vertex, distance);
    if (vertex.albedo <= 0)
        return;
    if (m_photonReach && path.bounce == 0 && !path.isAimed)
        m_remainderSquares += std::pow(vertex.albedo / albedo, 2) * landing.factor;
    path.destination.throughput *= landing.tint * landing.factor;
    path.approach.density = path.density * dot(vertex.faceNormal, vertex.toView) / (distance * distance) + glsl::TINY;
    path.approach.isFlatMirror = vertex.isPolished() && m_lights.mirrors->indexOf(landing.hit) >= 0;
    const BounceDimensions dimensions = dimensionsOf(path.bounce++);
    const float choice = path.sampler.number(dimensions.choice);
    const vec2 place = path.sampler.pair(dimensions.place);
    if (isSatin && m_lights.members.size() > m_lights.domes.size() + 1)
        sampleLights<2>(vertex, {choice / 2, std::min(choice / 2 + 0.5F, justUnderOne)}, {place, fract(place + 0.5F)},
                        path.surviving(), path.approach);
    else
        sampleLights<1>(vertex, {choice}, {place}, path.surviving(), path.approach);
    const WaysOut ways = m_lights.waysOutFrom(vertex);
    for (const int light : m_lights.domes)
        sampleDome(light, vertex, ways, place, path.surviving(), false);
    leave(path, vertex, ways);
}

template <typename Point>
void Walk::leave(Path& path, const Point& point, const WaysOut& ways)
{
    const float strength = largestOf(path.destination.throughput) * point.albedo;
    if (path.bounce >= path.mostBounces || !path.roulette.spares(strength, path.bounce))
        return;
    m_endless |= path.bounce == endlessBounces && path.roulette.scale * strength > 0.9F * rouletteOnset;

    if (m_lights.cumulativeShotRate.back() > 0)
        joinShot(path, point);
    if (!m_lights.mirrors->isEmpty() && m_lights.members.size() > m_lights.domes.size())
        joinMirrors(path, point);

    const vec3 direction = point.scatter(path.sampler.pair(dimensionsOf(path.bounce).heading));
    if (ways.isEmpty() || path.isAimed) {
        goOn(path, point, direction, 0);
        return;
    }
    if (const Sampler own = path.sampler.branch(path.bounce + endlessBounces); own.number(2) < aimedBranches) {
        Path branch{
            own.branch(0), path.surviving(), {own.number(3), 0}, path.mostBounces, path.approach, 0, path.bounce, true};
        const vec3 aimed = ways.sample(own.pair(0));
        goOn(branch, point, aimed, aimedBranches * ways.density(aimed));
    }
    goOn(path, point, direction, aimedBranches * ways.density(direction));
}

template <typename Point>
void Walk::goOn(Path& path, const Point& point, const vec3& direction, float aimedDensity)
{
    const Response response = point.response(direction);
    path.density = point.density(direction);
    if (!(path.density > 0) || response.sum() == vec3(0))
        return;
    path.destination.throughput *= response.sum() / (path.density + aimedDensity);
    if (path.roulette.scale == 0) // A branch is faint, but what it finds is bright.
        path.roulette.scale = 1 / (largestOf(path.destination.throughput) + 1e-30F);
    path.approach = Approach::after(response);
    m_paths.push_back(path);
    m_pathRays.push_back({point.startTowards(direction), direction});
}

template <size_t Picks, typename Point>
void Walk::sampleLights(const Point& point, const std::array<float, Picks>& numbers,
                        const std::array<vec2, Picks>& places, const Destination& destination, const Approach& approach)
{
    for (const LightTree* tree : {&m_lights.suns, &m_lights.lamps}) {
        for (int face = 0; face < (point.isShade ? 2 : 1) && !tree->isEmpty(); ++face) {
            const float side = face == 0 ? 1 : -1;
            std::array<LightTree::Choice, Picks> choices;
            tree->choose(tree == &m_lights.suns ? vec3(0) : point.position, side * point.normal, numbers, choices);
            for (size_t pick = 0; pick < Picks; ++pick) {
                const auto [light, chance] = choices[pick];
                Approach picking = approach;
                picking.density *= chance;
                if (chance > 0)
                    sampleLight(light, point, places[pick], destination * vec3(1 / (chance * Picks)), picking, side);
            }
        }
    }
}

/// Where a path starts indoors, it takes two rays: one through an aperture, and one in any way.
template <typename Point>
void Walk::sampleDome(int light, const Point& point, const WaysOut& ways, const vec2& place,
                      const Destination& destination, bool isFirst)
{
    if (!m_lights.lights(m_lights.members[light], point))
        return;
    const DomeSampler& dome = *m_lights.members[light].dome;
    const int count = isFirst && !ways.isEmpty() ? 2 : 1;
    for (int i = 0; i < count; ++i) {
        const float part = 1 / static_cast<float>(count);
        const vec2 u(std::min((place.x + static_cast<float>(i)) * part, justUnderOne), place.y);
        const Arrival arrival = dome.sample(point, ways, u, isFirst ? part : DomeSampler::usualAiming);
        const float cosine = dot(point.normal, arrival.direction);
        if (arrival.density > 0 && (cosine > 0 || point.isShade))
            deposit(light, destination * (part * arrival.illuminance * point.response(arrival.direction).sum()),
                    {cosine < 0 ? point.behind() : point.departure, arrival.direction});
    }
}

Response Walk::responseTo(const Arrival& arrival, int light, const Vertex& vertex, const Approach& approach) const
{
    if (!vertex.isPolished())
        return vertex.response(arrival.direction, approach.density == 0 ? arrival.angularRadius : 0);
    float radius = arrival.angularRadius;
    if (approach.density > 0) {
        const LightSet::Member& member = m_lights.members[light];
        const float own = member.emitter.angularRadius(member.position - vertex.position);
        radius = member.emitter.isExtended()
                     ? std::sqrt(std::max(leastImageRadius * leastImageRadius - own * own, 0.0F))
                     : std::max(own, leastImageRadius);
    }
    Response response = vertex.response(arrival.direction, radius);
    if (approach.isFlatMirror)
        response.polished *= 1.0F - approach.broad;
    return response;
}

/// The approach's density includes the chance of picking the light. A `side` keeps to one side of the normal.
template <typename Point>
void Walk::sampleLight(int light, const Point& point, const vec2& place, const Destination& destination,
                       const Approach& approach, float side)
{
    const LightSet::Member& member = m_lights.members[light];
    const Emitter& emitter = member.emitter;
    if (!m_lights.lights(member, point))
        return;
    Arrival arrival;
    if constexpr (isSurface<Point>) {
        arrival = sampleForGloss(emitter, member.position - point.position, point, place);
        if (approach.density == 0)
            smoothOverPixel(arrival, member, point);
    } else {
        arrival = emitter.sample(member.position - point.position, place);
    }
    const float cosine = dot(point.normal, arrival.direction);
    if (!(largestOf(arrival.illuminance) > 0) || side * cosine < 0 || (cosine <= 0 && !point.isShade))
        return;

    Response response;
    if constexpr (isSurface<Point>) {
        response = responseTo(arrival, light, point, approach);
        if (member.shotRate > 0 && approach.density > 0) {
            // Shots leave from the centre, so they miss a surface that sees only the rim of a soft light.
            const auto shotsReach = [&] {
                const Segment ray{point.startTowards(arrival.direction), arrival.direction, arrival.distance};
                return emitter.isExtended() || !emitter.isSoft() || m_rays.transmittance(ray) != vec3(0);
            };
            if (const float weight = member.shotWeight(arrival, point, approach.density); weight > 0 && shotsReach()) {
                response.broad *= 1 - weight;
                response.polished *= emitter.isExtended() ? 1 : 1 - weight;
            }
        }
    } else {
        response = point.response(arrival.direction);
    }
    const vec3 start = cosine < 0 ? point.behind() : point.departure;
    deposit(light, destination * (arrival.illuminance * response.sum()),
            emitter.isExtended() ? segmentTo(arrival, point.position, start) : member.shadowRay(start, place));
}

template <typename Point>
void Walk::joinShot(const Path& path, const Point& point)
{
    const Sampler sampler = path.sampler.branch(path.bounce);
    const std::vector<float>& rates = m_lights.cumulativeShotRate;
    const float choice = sampler.number(2);
    if (choice >= rates.back())
        return;
    const auto light = static_cast<int>(std::ranges::upper_bound(rates, choice) - rates.begin());
    const LightSet::Member& member = m_lights.members[light];
    const Emitter& emitter = member.emitter;
    const auto [shot, flux] = m_lights.shoot(member, member.sunMap, sampler, false);
    Landing landing = land(m_rays, shot, m_rays.intersect(shot, Sight::Light), sampler);
    m_rayCount += 1 + landing.rays;
    if (!landing.hit || flux == vec3(0))
        return;

    const SurfacePoint lit = m_rays.surfaceAt(landing.hit, shot.direction);
    if (!m_lights.lights(member, lit))
        return;
    const float gap = distance(lit.rebound, point.rebound);
    const vec3 toLit = (lit.rebound - point.rebound) / gap;
    const Response gathered = point.response(toLit);
    const bool seesBack = dot(lit.faceNormal, toLit) > 0;
    if (!(largestOf(gathered.sum()) > 0) ||
        (seesBack && m_rays.parts()[landing.hit.part].material->diffuseTransmission == 0))
        return;
    soften(landing);
    Vertex vertex = landing.vertex(m_rays, seesBack ? lit.flipped() : lit, -toLit);
    leaveOutPhotons(path, vertex, gap);
    if (vertex.albedo <= 0)
        return;
    const float geometry = -dot(vertex.faceNormal, toLit) / (gap * gap);
    const Arrival arrival{.direction = -shot.direction, .distance = landing.hit.distance};
    Approach approach = Approach::after(gathered);
    approach.density =
        point.density(toLit) * geometry * m_lights.chanceOf(light, lit.position, lit.normal) + glsl::TINY;
    const int mirror = m_lights.mirrors->indexOf(landing.hit);
    approach.isFlatMirror = mirror >= 0;
    const float mirrorWeight = mirror >= 0 ? mirrorShotWeight(m_lights, light, mirror, arrival, vertex, gap) : 0;
    const float weight = member.shotWeight(arrival, vertex, approach.density);
    if (weight == 0 && mirrorWeight == 0)
        return;

    const Response response = responseTo(arrival, light, vertex, approach);
    vec3 scattered = weight * gathered.sum() * (emitter.isExtended() ? response.broad : response.sum());
    if (mirrorWeight > 0)
        scattered += mirrorWeight * gathered.broad * vertex.response(arrival.direction).polished;
    const bool seesBody = emitter.isSoft() && !emitter.isExtended();
    const vec3 passed =
        seesBody ? m_rays.transmittance(member.shadowRay(lit.departure, sampler.pair(5))) : landing.tint;
    const float window = glsl::rangeWindow(arrival.distance * arrival.distance, emitter.inverseRange);
    const vec3 value =
        scattered * flux * passed *
        (window * landing.factor * geometry / (member.shotRate * dot(lit.faceNormal, arrival.direction)));
    // A shadow ray stops a little short, which in a seam would let it see through the next wall. So it is aimed a
    // little way back along the shot, which is known to be clear.
    const vec3 start = point.startTowards(toLit);
    const vec3 way =
        vertex.rebound - (seesBack ? 0 : std::min(3e-4F * gap, arrival.distance / 2)) * shot.direction - start;
    deposit(light, path.surviving() * value, {start, normalize(way), length(way)});
}

/// A sensor tries every mirror that is worth it, since a beam on it counts in full. A surface tries one at most.
template <typename Point>
void Walk::joinMirrors(const Path& path, const Point& point)
{
    const Mirrors& mirrors = *m_lights.mirrors;
    const Sampler sampler = path.sampler.branch(~path.bounce);
    const float spacing = isSurface<Point> ? std::max(mirrors.totalWorth(), 1.0F) : 1;
    const float first = sampler.number(0);
    for (int tries = 0; (first + static_cast<float>(tries)) * spacing < mirrors.totalWorth(); ++tries) {
        const int mirror = mirrors.indexAt((first + static_cast<float>(tries)) * spacing);
        const MirrorPath way(m_lights, mirror, point, sampler);
        const vec3 gathered = way ? point.response(way.direction()).broad : vec3(0);
        if (gathered == vec3(0))
            continue;
        ++m_rayCount;
        const auto [illuminance, toLight] = way.follow(point.startTowards(way.direction()));
        deposit(way.light(), path.surviving() * (gathered * illuminance * (spacing / mirrors.worthOf(mirror))),
                toLight);
    }
}

void Walk::deposit(int light, const Destination& destination, const Segment& shadowRay)
{
    const LightSet::Member& member = m_lights.members[light];
    const bool isMixed = m_kind == Sums::Mixed;
    const unsigned slot = destination.slot + (isMixed ? member.slotOffset : light);
    const vec3 value = isMixed ? destination.throughput * member.weight : destination.throughput;
    if (!carriesLight(value))
        return;
    if (member.emitter.shadows) {
        m_deposits.push_back({slot, value});
        m_shadowRays.push_back(shadowRay);
    } else {
        m_sums[slot] += value;
    }
}

void Walk::traceShadows()
{
    m_passed.resize(m_shadowRays.size());
    m_rays.transmittance(m_shadowRays, m_passed, Spread::Scattered);
    m_rayCount += m_passed.size();
    for (size_t i = 0; i < m_passed.size(); ++i)
        m_sums[m_deposits[i].slot] += m_deposits[i].value * m_passed[i];
    m_deposits.clear();
    m_shadowRays.clear();
}

template void Walk::addDirect(const Sensor&, const Sampler&, const Destination&);
template void Walk::addDirect(const Vertex&, const Sampler&, const Destination&);
template void Walk::addBounced(const Sensor&, const Sampler&, const Destination&, int);
template void Walk::addBounced(const Vertex&, const Sampler&, const Destination&, int);

} // namespace lampwright
