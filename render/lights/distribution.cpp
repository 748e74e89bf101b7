#include "render/lights/distribution.h"

#include "render/scene/formulas.h"
#include "render/scene/texels.h"

namespace lampwright {
namespace {

vec3 coneIntensity(const distribution::Cone& cone, const vec3& local)
{
    const float angle = glsl::versine(local, {0, 0, 1});
    if (angle >= cone.outerVersine)
        return vec3(0);
    float falloff = glsl::coneEdge(angle, cone.innerVersine, cone.outerVersine);
    if (cone.exponent > 0)
        falloff *= glsl::cosinePower(angle, cone.exponent);
    if (cone.baffle.isSet())
        falloff *= cone.baffle.passing(local);
    if (!cone.gobo)
        return vec3(falloff);
    const vec4 texel = texelAt(*cone.gobo, glsl::goboCoordinates(local, cone.goboHalfWidth), Encoding::Srgb);
    return falloff * texel.a * vec3(texel);
}

} // namespace

vec3 intensityOf(const Distribution& distribution, const vec3& local)
{
    return match(
        distribution, [](const distribution::Even&) { return vec3(1); },
        [&](const distribution::Cone& cone) { return coneIntensity(cone, local); },
        [&](const distribution::Spread& spread) {
            const float squared = spread.sine * spread.sine;
            const bool isWithin = local.z > 0 && (!spread.isNarrow() || dot(vec2(local), vec2(local)) <= squared);
            const float open = isWithin ? local.z / (glsl::PI * squared) : 0;
            return vec3(spread.baffle.isSet() ? open * spread.baffle.passing(local) : open);
        },
        [](const distribution::Parallel&) { return vec3(0); }, [](const distribution::Sky&) { return vec3(0); },
        [&](const distribution::Profile& profile) {
            const dvec2 angles = degrees(dvec2(glsl::photometricAngles(local)));
            // A float's π is more than 180°.
            return vec3(static_cast<float>(profile.photometry->candelaAt(angles.x, std::min(angles.y, 180.0))));
        });
}

const Baffle* baffleIn(const Distribution& distribution)
{
    const auto* cone = std::get_if<distribution::Cone>(&distribution);
    const auto* spread = std::get_if<distribution::Spread>(&distribution);
    const Baffle* baffle = cone ? &cone->baffle : spread ? &spread->baffle : nullptr;
    return baffle && baffle->isSet() ? baffle : nullptr;
}

double widestAngleOf(const Distribution& distribution)
{
    return match(
        distribution, [](const distribution::Even&) { return pi; }, [](const distribution::Sky&) { return pi; },
        [](const distribution::Cone& cone) { return cone.halfAngle; },
        [](const distribution::Spread& spread) { return spread.halfAngle; },
        [](const distribution::Parallel&) { return 0.0; },
        [](const distribution::Profile& profile) { return glm::radians(profile.photometry->gammas.back()); });
}

} // namespace lampwright
