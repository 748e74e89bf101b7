#include "render/trace/mirror_path.h"

namespace lampwright {

float mirrorShotWeight(const LightSet& lights, int light, int mirror, const Arrival& arrival, const Vertex& vertex,
                       float gap)
{
    const LightSet::Member& member = lights.members[light];
    if (member.shotRate == 0 || !vertex.isPolished())
        return 0;
    const float nearness = 1 / gap + (member.emitter.isParallel() ? 0 : 1 / arrival.distance);
    const float density =
        vertex.density(arrival.direction) * dot(vertex.normal, arrival.direction) * nearness * nearness;
    return member.shotWeight(arrival, vertex,
                             lights.mirrors->worthOf(mirror) * density *
                                 lights.chanceOf(light, vertex.position, vertex.normal));
}

MirrorPath::MirrorPath(const LightSet& lights, int mirror, const SurfacePoint& start, const Sampler& sampler)
    : m_lights(lights), m_mirror(mirror)
{
    const Mirror& plane = (*lights.mirrors)[mirror];
    const float height = plane.heightOf(start.position);
    if (std::abs(height) < lights.rays->clearance(start.position))
        return;
    const vec3 image = plane.imageOf(start.position);
    const float chance = pickLight(image, reflect(start.normal, plane.normal), sampler.number(1));
    if (chance == 0)
        return;

    const LightSet::Member& member = lights.members[m_light];
    const vec3 toLight = member.position - image;
    m_point = member.emitter.pointOn(sampler.pair(2), normalize(toLight + glsl::TINY));
    const Arrival arrival = member.emitter.from(m_point, toLight);
    const float toMirror = height / dot(arrival.direction, plane.normal);
    const bool isOnTheWay = toMirror > 0 && (member.emitter.isParallel() || toMirror < arrival.distance);
    if (!isOnTheWay)
        return;
    const float lever = member.emitter.isParallel() ? 1 : 1 - toMirror / arrival.distance;
    const float density = aim(reflect(arrival.direction, plane.normal), lever, sampler.pair(4));

    const float distance = -height / dot(m_direction, plane.normal);
    const vec3 met = start.position + distance * m_direction;
    const float slack = 1e-3F * (distance + 1) * distance / std::abs(height);
    if (distance > 0 && met == clamp(met, plane.low - slack, plane.high + slack))
        m_density = chance * density;
}

/// A rough mirror shows lights that its trees would rule out, so some picks are made blindly.
float MirrorPath::pickLight(const vec3& image, const vec3& normal, float u)
{
    constexpr float blindPart = 0.25F;
    const auto count = static_cast<float>(m_lights.members.size());
    const float sunPart = m_lights.suns.isEmpty() ? 0 : m_lights.lamps.isEmpty() ? 1 : 0.5F;
    if (decide(u, blindPart)) {
        m_light = std::min(static_cast<int>(u * count), static_cast<int>(count) - 1);
    } else {
        const bool isSun = decide(u, sunPart);
        LightTree::Choice choice;
        (isSun ? m_lights.suns : m_lights.lamps).choose(isSun ? vec3(0) : image, normal, {&u, 1}, {&choice, 1});
        if (choice.chance == 0)
            return 0;
        m_light = choice.light;
    }
    if (m_lights.members[m_light].dome) // Paths find it in a mirror by themselves.
        return 0;
    const float treePart = m_lights.members[m_light].emitter.isDistant() ? sunPart : 1 - sunPart;
    return glm::mix(treePart * m_lights.chanceOf(m_light, image, normal), 1 / count, blindPart);
}

/// Strays from the image as the mirror's facets do. `lever` is the part of a facet's turn that shows from here, and
/// the stereographic map leaves no direction out. Returns the density.
float MirrorPath::aim(const vec3& toImage, float lever, const vec2& u)
{
    const Mirror& plane = (*m_lights.mirrors)[m_mirror];
    const float cosine = dot(toImage, plane.normal);
    const vec3 inPlane = plane.normal - cosine * toImage;
    const vec3 first = dot(inPlane, inPlane) > 1e-4F ? normalize(inPlane) : axesAround(toImage)[0];
    const vec2 widths = std::max(lever * plane.alpha, 1e-4F) * vec2(1, std::max(std::abs(cosine), 0.1F));
    const vec2 stray = widths * discPoint({u.x / (1 - u.x), u.y});
    const float squared = dot(stray, stray);
    m_direction = normalize(2.0F * (stray.x * first + stray.y * cross(toImage, first)) + (1 - squared) * toImage);
    const float root = (1 + squared) * (1 - u.x);
    return root * root / (4 * glsl::PI * widths.x * widths.y);
}

MirrorPath::Beam MirrorPath::follow(const vec3& origin) const
{
    const RayScene& rays = *m_lights.rays;
    const Segment ray{origin, m_direction};
    Passage passage(rays, m_direction);
    Landing landing{rays.intersect(ray, Sight::Light)};
    for (; landing.hit; landing.hit = rays.intersect(ray.beyond(landing.hit.distance), Sight::Light)) {
        landing.coverage = passage.cross(landing.hit);
        if (m_lights.mirrors->indexOf(landing.hit) == m_mirror)
            break;
        landing.tint *= landing.coverage.passing;
        if (landing.tint == vec3(0))
            return {};
    }
    if (!landing.hit)
        return {};
    const Vertex vertex = landing.vertex(rays, m_direction);
    const LightSet::Member& member = m_lights.members[m_light];
    if (!m_lights.lights(member, vertex))
        return {};
    const Arrival arrival = member.emitter.from(m_point, member.position - vertex.position);
    const float part = 1 - mirrorShotWeight(m_lights, m_light, m_mirror, arrival, vertex, landing.hit.distance);
    return {landing.tint * vertex.response(arrival.direction).polished * arrival.illuminance * (part / m_density),
            segmentTo(arrival, vertex.position, vertex.departure)};
}

} // namespace lampwright
