#include "render/design/explain/explanation.h"

#include "render/lights/traits.h"
#include "render/rays/coverage.h"
#include "render/rays/mounting.h"
#include "render/scene/color.h"
#include "render/scene/sky.h"
#include "render/scene/subject.h"
#include "render/scene/surfaces.h"
#include "render/trace/haze/hazy_air.h"
#include "render/trace/meter_shares.h"
#include "render/trace/sampler.h"
#include "render/trace/vertex.h"

namespace lampwright {
namespace {

constexpr unsigned explainedShadowRays = 64;
constexpr unsigned explainedSkyRays = 4096;

FormulaStep strengthOf(const Light& light)
{
    const LightTraits traits = traitsOf(light);
    const char* unit = isSky(light)          ? "on its map"
                       : traits.hasProfile   ? "on its file's cd"
                       : !traits.hasPosition ? "lx"
                       : traits.hasSize      ? "lm"
                                             : "cd";
    return {"Strength", QString("%1, with dimmer and colour").arg(unit), weightOf(light)};
}

/// The part of its light that gets past the surfaces, and one that stops some.
std::pair<dvec3, std::optional<Pick>> shadowOn(const SurfacePoint& surface, const Emitter& emitter,
                                               const RayScene& rays)
{
    const vec3 toCentre = vec3(emitter.position - rays.origin()) - surface.departure;
    const unsigned count = emitter.sky() ? explainedSkyRays : emitter.isSoft() ? explainedShadowRays : 1;
    dvec3 open(0);
    dvec3 all(0);
    std::optional<Pick> blocker;
    for (unsigned i = 0; i < count; ++i) {
        const vec2 u = Sampler{1, i}.pair(0);
        const ShadowTarget target = emitter.shadowTarget(toCentre, u);
        const float cosine = std::max(dot(target.direction, surface.normal), 0.0F);
        const dvec3 weight(emitter.sky() ? cosine * emitter.sample(toCentre, u).illuminance
                                         : vec3(cosine > 0 ? target.weight : 0));
        if (weight == dvec3(0))
            continue;
        const dvec3 passed(rays.transmittance({surface.departure, target.direction, target.distance}));
        open += weight * passed;
        all += weight;
        if (passed != dvec3(1) && !blocker)
            blocker = rays.pick({dvec3(surface.departure) + rays.origin(), dvec3(target.direction)}, Sight::Light);
    }
    return {largestOf(all) > 0 ? open / max(all, 1e-30) : dvec3(1), blocker};
}

float highlightOf(const Explanation& at, const vec3& toLight)
{
    return glsl::phongSpecular(static_cast<float>(at.specular), glsl::mirroredCosine(at.normal, at.toEye, toLight),
                               static_cast<float>(at.shininess));
}

/// A luminaire's highlight is the sum of those of its opening's cells. A sky has none.
dvec3 summedHighlight(const Explanation& at, const Emitter& emitter)
{
    if (emitter.sky())
        return dvec3(0);
    return summedAsDrawn(emitter, at.position,
                         [&](const vec3& way) { return dot(way, vec3(at.normal)) > 0 ? highlightOf(at, way) : 0; });
}

LightAccount accountOf(const Light& light, const Explanation& at, const SurfacePoint& surface, const RayScene& rays)
{
    const bool isClassic = at.shading == Shading::Classic;
    LightAccount account{.light = light, .emitter = mounted(emitterOf(light), rays)};
    const Emitter& emitter = account.emitter;
    account.way = wayOf(emitter, at.shading, at.attenuation, at.position, at.normal);
    account.cosine = dot(at.normal, account.way.toLight);
    account.mirrored = glsl::mirroredCosine(at.normal, at.toEye, account.way.toLight);
    account.steps = account.way.steps;
    account.steps.insert(account.steps.begin(), strengthOf(light));

    // As on a meter, physical lux heeds none of a picture's liberties.
    dvec3 passed(1);
    if (account.way.lux() != dvec3(0) && (emitter.shadows || !isClassic))
        std::tie(passed, account.blocker) = shadowOn(surface, emitter, rays);
    account.steps.push_back({"Shadow",
                             passed == dvec3(1)   ? "nothing in the way"
                             : passed == dvec3(0) ? "blocked"
                                                  : "partly blocked",
                             passed});
    if (isClassic && !emitter.lights(at.object))
        account.steps.push_back({"Lights only", "other objects", passed = dvec3(0)});
    account.arriving = weightOf(light) * account.way.lux() * passed;

    const double facing = account.way.isSummed ? 1 : std::max(account.cosine, 0.0);
    account.directLux = luminance(account.arriving) * facing;
    if (!isClassic || facing == 0)
        return account;
    account.diffuse = account.arriving * dvec3(glsl::phongDiffuse(at.color, static_cast<float>(facing)));
    account.specular = account.way.isSummed ? weightOf(light) * passed * summedHighlight(at, emitter)
                                            : account.arriving * double{highlightOf(at, account.way.toLight)};
    return account;
}

void sortByShare(Explanation& explanation)
{
    std::ranges::stable_sort(explanation.lights, std::greater(),
                             [&](const LightAccount& account) { return explanation.shareOf(account); });
}

FalloffCurve sweptCurve(const QString& title, const QString& unit, const dvec2& span, double here,
                        const std::function<double(double)>& luxAt)
{
    constexpr int steps = 120;
    FalloffCurve curve{.title = title, .unit = unit, .mark = {here, luxAt(here)}};
    curve.points.reserve(steps + 1);
    for (int i = 0; i <= steps; ++i) {
        const double x = glm::mix(span.x, span.y, static_cast<double>(i) / steps);
        curve.points.emplace_back(x, luxAt(x));
    }
    return curve;
}

} // namespace

dvec3 Explanation::luminance() const
{
    dvec3 sum = ambient + glow;
    for (const LightAccount& account : lights)
        sum += account.diffuse + account.specular;
    return sum;
}

double Explanation::directLux() const
{
    double sum = 0;
    for (const LightAccount& account : lights)
        sum += account.directLux;
    return sum;
}

double Explanation::shareOf(const LightAccount& account) const
{
    return shading == Shading::Classic ? lampwright::luminance(account.diffuse + account.specular)
                                       : account.directLux + account.bouncedLux.value_or(0);
}

std::optional<Explanation> explain(const Scene& scene, const Ray& sight, const std::stop_token& stop)
{
    const std::shared_ptr<const RayScene> rays = RayScene::of(surfacesOf(scene));
    const Segment segment = rays->segmentOf(sight);
    const Hit first = rays->intersect(segment, Sight::Camera);
    const Hit solid = rays->intersect(segment, Sight::CameraOpaque);
    if (!first)
        return {};
    const Hit hit = solid ? solid : first;
    const Part& part = rays->parts()[hit.part];
    const Material& material = *part.material;
    SurfacePoint surface = rays->surfaceAt(hit, segment.direction);
    surface.normal = mappedNormal(*rays, hit, surface);
    const Coverage coverage = Passage(*rays, segment.direction).cross(hit);

    Explanation at{
        .shading = scene.shading,
        .attenuation = scene.attenuation,
        .object = part.object,
        .position = dvec3(surface.position) + rays->origin(),
        .normal = surface.normal,
        .color = coverage.finish.color * coverage.opacity(),
        .specular = coverage.finish.specular,
        .shininess = material.shininess.value_or(glsl::shininessOf(glsl::alphaOf(coverage.finish.roughness))),
        .glow = material.emissive * dvec3(texelAt(material.emissiveTexture, *part.mesh, hit, Encoding::Srgb)),
        .isVeiled = !solid || first.distance < solid.distance || showsHaze(scene, View::Lit)};
    at.toEye = normalize(scene.camera.position - (scene.camera.orthographic ? scene.camera.target : at.position));
    at.ambient = at.color * scene.ambient.color * scene.ambient.illuminance / pi;
    const bool isClassic = scene.shading == Shading::Classic;
    for (const Light& light : withSuns(isClassic ? pictureLights(scene, View::Lit) : scene.lights)) {
        Progress{stop}.report(0);
        if (weightOf(light) != dvec3(0))
            at.lights.push_back(accountOf(light, at, surface, *rays));
    }
    sortByShare(at);
    return at;
}

void addBounce(Explanation& explanation, const Scene& scene, const std::stop_token& stop)
{
    Scene metered = scene;
    metered.meters.assign(1, {});
    metered.meters[0].position = explanation.position;
    metered.meters[0].direction = explanation.normal;
    MeterShares shares({.precision = 2});
    shares.update(metered);
    shares.settle({stop});
    const auto luxOf = [&](Id light) { return shares.shareOf(metered.meters[0].id, light)[0]; };
    for (LightAccount& account : explanation.lights) {
        const double ofItsSun = isSky(account.light) ? luxOf(sunIdOf(account.light.id)) : 0;
        account.bouncedLux = std::max(luxOf(account.light.id) - ofItsSun - account.directLux, 0.0);
    }
    explanation.isSettled = shares.readings()[0].settled();
    sortByShare(explanation);
}

std::vector<FalloffCurve> falloffsOf(const Explanation& explanation, const LightAccount& account)
{
    const Emitter& emitter = account.emitter;
    const dvec3 weight = weightOf(account.light);
    if (emitter.sky())
        return {};
    if (!account.way.source)
        return {sweptCurve("By the angle between N and L", "°", {0, 180},
                           glm::degrees(std::acos(std::clamp(account.cosine, -1.0, 1.0))), [&](double degrees) {
                               return luminance(weight) * std::max(std::cos(glm::radians(degrees)), 0.0);
                           })};

    const auto luxAt = [&](const dvec3& point, const dvec3& toLight) {
        return luminance(weight * wayOf(emitter, explanation.shading, explanation.attenuation, point, toLight).lux());
    };
    const dvec3 source = *account.way.source;
    const double reach = distance(source, explanation.position);
    std::vector<FalloffCurve> curves;
    if (const double away = distance(emitter.position, explanation.position);
        (account.way.angle || account.way.isSummed || traitsOf(account.light).hasProfile) && away > 0) {
        const dvec3 outwards = (explanation.position - emitter.position) / away;
        const Aim plane = aimOf(emitter.aim.direction, outwards);
        const double here = glm::degrees(std::atan2(dot(outwards, plane.across), dot(outwards, plane.direction)));
        const double widest = glm::degrees(emitter.widestAngle() + std::atan(emitter.extent() / away));
        curves.push_back(sweptCurve("By the angle from its aim", "°",
                                    {0, std::min(1.25 * std::max(widest, here), 180.0)}, here, [&](double degrees) {
                                        const dvec3 way = std::cos(glm::radians(degrees)) * plane.direction +
                                                          std::sin(glm::radians(degrees)) * plane.across;
                                        return luxAt(emitter.position + away * way, -way);
                                    }));
    }
    curves.push_back(sweptCurve("By distance", " m", reach * dvec2(0.5, 3), reach, [&](double metres) {
        return luxAt(source - metres * account.way.toLight, account.way.toLight);
    }));
    return curves;
}

} // namespace lampwright
