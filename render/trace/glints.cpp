#include "render/trace/glints.h"

namespace lampwright {
namespace {

constexpr unsigned glintShots = 32768;
constexpr int mostReflections = 4;
constexpr float catchingAngle = 0.15F; // Radians. Wide, so that a few glints tell of a beam.
constexpr int leastGlints = 5;         // Fewer are chance.

} // namespace

Glints::Glints(const LightSet& lights)
{
    if (!lights.mirrors->hasPolish())
        return;
    const auto count = static_cast<unsigned>(lights.members.size());
    for (unsigned light = 0; light < count; ++light) {
        const LightSet::Member& member = lights.members[light];
        const unsigned shots = member.dome ? 0 : std::max(glintShots / count, 16U);
        for (unsigned index = 0; index < shots; ++index) {
            const Sampler sampler{light, index};
            Shot shot = lights.shoot(member, member.sunMap, sampler, true);
            shot.flux /= static_cast<float>(shots);
            follow(lights, static_cast<int>(light), shot, sampler);
        }
    }
}

void Glints::follow(const LightSet& lights, int light, Shot shot, const Sampler& sampler)
{
    const RayScene& rays = *lights.rays;
    const LightSet::Member& member = lights.members[light];
    Glint glint{.flux = shot.flux, .light = light};
    for (int bounces = 1; bounces <= mostReflections; ++bounces) {
        const Landing landing = land(rays, shot.ray, rays.intersect(shot.ray, Sight::Light), sampler.branch(bounces));
        if (!landing.hit)
            return;
        const Vertex vertex = landing.vertex(rays, shot.ray.direction);
        if (!vertex.isPolished())
            return;
        if (bounces == 1) {
            const float own =
                std::max(member.emitter.angularRadius(member.position - vertex.position), 2 * vertex.alpha());
            glint.imageRadius = std::max(own, leastImageRadius);
            glint.blurredPart = 1 - own * own / (glint.imageRadius * glint.imageRadius);
            glint.shotDensity = member.shotDensity({-shot.ray.direction, landing.hit.distance}, vertex.position);
            glint.lux = member.emitter.isDistant() ? 1 : member.lobe.flux * glint.shotDensity;
        }
        if (vertex.departure != vertex.rebound) // It bulges.
            glint.blurredPart = 0;
        glint.ray = shot.ray = {vertex.rebound, reflect(shot.ray.direction, vertex.normal)};
        glint.flux *= landing.tint * vertex.glossAlbedo() * landing.factor;
        glint.lux *= largestOf(landing.tint * vertex.glossAlbedo());
        glint.bounces = bounces;
        if (bounces > 1 || lights.mirrors->indexOf(landing.hit) < 0)
            m_glints.push_back(glint);
    }
}

std::vector<GlintShare> Glints::sharesAt(const LightSet& lights, const Sensor& sensor, int bounces) const
{
    std::vector<GlintShare> shares(m_glints.empty() ? 0 : lights.members.size());
    int count = 0;
    for (const Glint& glint : m_glints) {
        const vec3 way = sensor.departure - glint.ray.origin;
        const float along = dot(way, glint.ray.direction);
        const float squared = dot(way, way);
        if (along <= 0 || along * along < (1 - catchingAngle * catchingAngle) * squared || glint.bounces > bounces)
            continue;
        const vec3 direction = way / std::sqrt(squared);
        const vec3 gathered = sensor.response(-direction).broad;
        const vec3 passed = gathered == vec3(0)
                                ? gathered
                                : lights.rays->transmittance({glint.ray.origin, direction, std::sqrt(squared)});
        if (passed == vec3(0))
            continue;
        ++count;
        const vec3 lux = glint.flux * gathered * passed / (glsl::PI * catchingAngle * catchingAngle * squared);
        GlintShare& share = shares[glint.light];
        share.lux += lux;
        share.blurredLux += glint.blurredPart * lux;
        // A path finds it by meeting the light's image or, from the first mirror, by a shot that comes this way.
        const LightSet::Member& member = lights.members[glint.light];
        const float shots = glint.bounces == 1 && !member.emitter.isExtended()
                                ? member.shotRate * glint.shotDensity * glsl::PI * squared
                                : 0;
        share.chance += largestOf(lux) * glint.imageRadius * glint.imageRadius * (1 + shots) / (glint.lux + glsl::TINY);
    }
    return count < leastGlints ? std::vector<GlintShare>() : shares;
}

} // namespace lampwright
