#include "render/trace/photon_tracer.h"

#include "render/scene/color.h"

namespace lampwright {
namespace {

// The sampler's dimensions. A shot takes the others below these.
constexpr unsigned lightDimension = 2;
constexpr unsigned photonCutoffDimension = 5;
constexpr unsigned firstBounceDimension = 6;

// The most photons that one gives rise to: by chance, and at each portal.
constexpr float mostOffspring = 16;
constexpr float mostAimed = 32;
constexpr int mostFlights = 200; // For each photon of a batch, whatever its plan says.

// In the units of strengthOf(). A photon that is aimed at a portal is to be this strong, since it splits inside.
constexpr float aimedStrength = 3;
constexpr float weakStrength = 1.5F; // One that lands with less is kept by chance,
constexpr float leastChance = 0.02F; // but with no less chance than this, as importance is only a guess.

/// Light runs the other way than on a path from a sensor, which matters where the shading normal is not the face's
/// (Veach 1997, section 5.3).
float adjointFactor(const Vertex& vertex, const vec3& direction)
{
    if (vertex.normal == vertex.faceNormal)
        return 1;
    const float above = dot(vertex.normal, vertex.toView) * dot(vertex.faceNormal, direction);
    return std::max(above / (dot(vertex.faceNormal, vertex.toView) * dot(vertex.normal, direction) + glsl::TINY), 0.0F);
}

/// A surface that scatters a photon.
struct Bouncing {
    const Vertex& vertex;

    float roughIntensity(const vec3& direction, float sine) const
    {
        const float cosine = dot(vertex.normal, direction);
        const float facing = vertex.isShade ? std::abs(cosine) : cosine;
        return facing > -sine ? vertex.broadAlbedo * std::max(facing, sine / 4) / glsl::PI : 0;
    }
    vec3 intensity(const vec3& direction) const
    {
        return vertex.response(direction).sum() * adjointFactor(vertex, direction);
    }
    float density(const vec3& direction) const { return vertex.density(direction); }
    Segment rayAlong(const vec3& direction) const { return {vertex.startTowards(direction), direction}; }
};

/// A light that sends one out, from the point of its body that `place` picks.
struct Shining {
    const LightSet::Member& member;
    vec2 place;
    float start;
    BodyPoint point = member.emitter.pointOn(place, member.emitter.axes[2]);

    vec3 intensity(const vec3& direction) const
    {
        return intensityOf(member.emitter.distribution, direction * point.axes) * point.glow / member.lobe.flux;
    }
    float roughIntensity(const vec3& direction, float /*sine*/) const { return density(direction); }
    float density(const vec3& direction) const { return luminance(intensity(direction)); }
    Segment rayAlong(const vec3& direction) const
    {
        return {.origin = member.position + member.emitter.pointOn(place, direction).offset,
                .direction = direction,
                .start = start};
    }
};

} // namespace

/// The cones in which one point aims photons at portals.
class PhotonTracer::Aiming {
public:
    struct Cone {
        vec3 axis;
        float versine;
        float photons; ///< On average.
    };

    void add(const Cone& cone) { m_cones[m_count++] = cone; }
    std::span<const Cone> cones() const { return {m_cones.data(), m_count}; }

    /// Of the aimed photons, for each steradian.
    float density(const vec3& direction) const
    {
        float sum = 0;
        for (const Cone& cone : cones())
            if (glsl::versine(direction, cone.axis) <= 1.0001F * cone.versine)
                sum += cone.photons / (2 * glsl::PI * cone.versine);
        return sum;
    }

private:
    std::array<Cone, mostPortals> m_cones;
    size_t m_count = 0;
};

vec3 Photon::intensity(const vec3& direction) const
{
    return flux * vertex.response(direction).broad * adjointFactor(vertex, direction);
}

PhotonTracer::PhotonTracer(const LightSet& lights, const PhotonPlan& plan, int bounces)
    : m_lights(lights), m_plan(plan), m_bounces(bounces)
{
}

const std::vector<Photon>& PhotonTracer::trace(std::uint32_t seed, unsigned first, unsigned count)
{
    m_photons.clear();
    m_spareFlights = std::int64_t{mostFlights} * count;
    for (unsigned index = first; index < first + count; ++index)
        launch({seed, index});
    while (!m_flights.empty()) {
        m_arriving.swap(m_flights);
        m_arrivingRays.swap(m_rays);
        m_flights.clear();
        m_rays.clear();
        m_hits.resize(m_arriving.size());
        m_lights.rays->intersect(m_arrivingRays, Sight::Light, m_hits, Spread::Scattered);
        m_rayCount += m_hits.size();
        for (size_t i = 0; i < m_hits.size(); ++i)
            if (m_hits[i])
                arrive(m_arriving[i], m_arrivingRays[i], m_hits[i]);
    }
    return m_photons;
}

void PhotonTracer::send(const Flight& flight, const Segment& ray)
{
    if (!carriesLight(flight.flux))
        return;
    --m_spareFlights;
    m_flights.push_back(flight);
    m_rays.push_back(ray);
}

template <typename Source>
PhotonTracer::Aiming PhotonTracer::aimAtPortals(const Flight& flight, const vec3& position, const Source& source,
                                                float unaimed)
{
    Aiming aiming;
    const vec3& flux = flight.flux;
    const float strength = largestOf(flux) * m_lights.members[flight.light].strength();
    for (size_t i = 0; i < m_plan.portals.size() && m_spareFlights > 0; ++i) {
        const Portal& portal = m_plan.portals[i];
        const float wanted = aimedStrength * m_plan.luxEach / portal.importance;
        if (strength <= unaimed * wanted) // The unaimed are weak enough already.
            continue;
        // From within the ball, it is the half of all directions that leads in.
        const vec3 way = portal.centre - position;
        const float inverse = 1 / length(way);
        const float sine = std::min(portal.radius * inverse, 1.0F);
        const vec3 axis = sine < 1 ? way * inverse : -portal.outwards;
        const float versine = sine * sine * (0.5F + 0.5F * sine * sine * sine * sine);
        const float heading = strength * source.roughIntensity(axis, sine) * 2 * glsl::PI * versine;
        if (heading > 0 && versine > 1e-6F)
            aiming.add({axis, versine, std::min(heading / wanted, mostAimed)});
    }
    if (aiming.cones().empty())
        return aiming;

    const Sampler sampler = flight.sampler.branch(flight.bounce);
    float due = sampler.number(2);
    std::uint32_t sent = 0;
    for (const Aiming::Cone& cone : aiming.cones()) {
        due += cone.photons;
        const auto count = static_cast<int>(due);
        due -= static_cast<float>(count);
        for (int i = 0; i < count; ++i) {
            const Sampler own = sampler.branch(++sent);
            const vec2 u = own.pair(0);
            const float versine = cone.versine * u.x;
            const vec3 direction = axesAround(cone.axis) * vec3(discPoint({versine * (2 - versine), u.y}), 1 - versine);
            const float density = unaimed * source.density(direction) + aiming.density(direction);
            send({own, flux * source.intensity(direction) / density, own.number(photonCutoffDimension), flight.light,
                  flight.bounce},
                 source.rayAlong(direction));
        }
    }
    return aiming;
}

void PhotonTracer::launch(const Sampler& sampler)
{
    const std::vector<float>& cumulative = m_plan.cumulativeChance;
    const auto above = std::upper_bound(cumulative.begin(), cumulative.end() - 1, sampler.number(lightDimension));
    const auto light = static_cast<int>(above - cumulative.begin()) - 1;
    const LightSet::Member& member = m_lights.members[light];
    const Emitter& emitter = member.emitter;
    const auto sunMap = m_plan.sunMaps.find(light);
    const auto [ray, flux] =
        m_lights.shoot(member, sunMap != m_plan.sunMaps.end() ? sunMap->second : member.sunMap, sampler, true);
    const float chance = above[0] - above[-1];
    Flight flight{sampler, vec3(member.lobe.flux / chance), sampler.number(photonCutoffDimension), light};
    float unaimedPart = 1;
    if (!m_plan.portals.empty() && !emitter.isParallel() && !emitter.isDistant() && member.lobe.flux > 0) {
        const Shining source{member, sampler.pair(3), ray.start};
        const Aiming aiming = aimAtPortals(flight, emitter.isExtended() ? ray.origin : member.position, source, 1);
        if (const float aimed = aiming.density(ray.direction); aimed > 0)
            unaimedPart = 1 / (1 + aimed / source.density(ray.direction));
    }
    flight.flux = flux * (unaimedPart / chance);
    send(flight, ray);
}

void PhotonTracer::arrive(Flight& flight, const Segment& ray, const Hit& hit)
{
    const RayScene& rays = *m_lights.rays;
    const Landing landing = land(rays, ray, hit, {flight.sampler.seed + flight.bounce, flight.sampler.index});
    m_rayCount += landing.rays;
    if (!landing.hit)
        return;
    flight.flux *= landing.tint * landing.factor;
    if (flight.bounce++ == 0)
        flight.flux *= glsl::rangeWindow(landing.hit.distance * landing.hit.distance,
                                         m_lights.members[flight.light].emitter.inverseRange);

    // Most that were aimed at a portal and missed it are not worth shading.
    const SurfacePoint surface = rays.surfaceAt(landing.hit, ray.direction);
    const unsigned cell = m_plan.cells.indexOf(surface);
    if (const float chance = std::max(strengthOf(flight, cell) / weakStrength, leastChance); chance < 1) {
        if (!decide(flight.cutoff, chance))
            return;
        flight.flux /= chance;
    }
    const Photon& photon =
        m_photons.emplace_back(landing.vertex(rays, surface, -ray.direction), flight.flux, flight.light, cell);
    const Vertex& vertex = photon.vertex;
    if (flight.bounce >= m_bounces || vertex.albedo <= 0)
        return;

    const Bouncing source{vertex};
    const float offspring = offspringOf(flight, photon);
    const Aiming aiming = aimAtPortals(flight, vertex.position, source, offspring);
    const float whole = std::floor(offspring);
    const int count = static_cast<int>(whole) + (decide(flight.cutoff, offspring - whole) ? 1 : 0);
    for (int i = 0; i < count; ++i) {
        Flight next = flight;
        if (i > 0) {
            next.sampler = flight.sampler.branch(~(flight.bounce << 8 | i));
            next.cutoff = next.sampler.number(photonCutoffDimension);
        }
        const vec3 direction = vertex.scatter(next.sampler.pair(firstBounceDimension + 2 * (flight.bounce - 1)));
        next.flux *= source.intensity(direction) / (offspring * source.density(direction) + aiming.density(direction));
        send(next, source.rayAlong(direction));
    }
}

/// What it would give the sensors from a white surface in that cell, over what a photon should.
float PhotonTracer::strengthOf(const Flight& flight, unsigned cell) const
{
    return largestOf(flight.flux) * m_lights.members[flight.light].strength() * m_plan.cells.importanceOf(cell) /
           m_plan.luxEach;
}

/// How many unaimed photons go on from it, on average.
float PhotonTracer::offspringOf(const Flight& flight, const Photon& photon) const
{
    const float albedo = photon.vertex.albedo;
    const float wanted = albedo * strengthOf(flight, photon.cell);
    const auto bounce = static_cast<float>(flight.bounce);
    if (bounce > Roulette::patientBounces)
        return std::min(wanted, bounce * bounce / ((bounce + 1) * (bounce + 1)));
    // Near 1 there is less to gain than the noise that it would add.
    if (wanted > 1)
        return wanted < 2 || m_spareFlights <= 0 || !m_plan.cells.isKnown(photon.cell)
                   ? 1
                   : std::min(std::floor(wanted), mostOffspring);
    return std::max(wanted, albedo / 8);
}

} // namespace lampwright
