#include "render/trace/light_set.h"

#include "render/rays/parallel.h"
#include "render/scene/color.h"

namespace lampwright {
namespace {

float strengthOf(const LightSet::Member& member)
{
    return std::max(luminance(member.weight), 0.05F * largestOf(member.weight));
}

LightTree::Entry entryOf(const LightSet::Member& member, int index, float strongest)
{
    const Source& source = member.source;
    Lobe lobe = member.emission.lobe();
    const float strength = std::max(strengthOf(member) / strongest, 1e-12F);
    lobe.omni *= strength;
    lobe.axial *= strength;
    lobe.flux *= strength;
    return {.centre = source.emitter.type == LightType::Sun ? -source.axes[2] : source.position,
            .radius = source.emitter.type == LightType::Area ? length(source.halfSize) : 0,
            .axis = source.axes[2],
            .lobe = lobe,
            .link = index};
}

/// The mean, over where a light's flux lands, of the part of that flux on each square metre, over the chance that
/// the light is picked there.
float concentrationOf(const LightSet& lights, int index)
{
    const LightSet::Member& member = lights.members[index];
    constexpr unsigned shots = 64;
    if (!member.source.emitter.shadows || member.emission.lobe().flux <= 0)
        return 0;
    float sum = 0;
    for (unsigned shot = 0; shot < shots; ++shot) {
        const Segment ray = lights.shoot(member, {0, shot});
        const Hit hit = lights.rays->intersect(ray, Sight::Light);
        if (!hit)
            continue;
        const SurfacePoint lit = lights.rays->surfaceAt(hit, ray.direction);
        sum += member.emission.density(member.source, {-ray.direction, hit.distance}, lit.position) *
               -dot(lit.faceNormal, ray.direction) / (lights.chanceOf(index, lit) + 1e-6F);
    }
    return sum / shots;
}

/// Any rates give the right answer. These spend rays only on lights whose patch outshines the scene's mean.
void setShotRates(LightSet& lights)
{
    const auto fluxOf = [](const LightSet::Member& member) {
        return static_cast<double>(strengthOf(member)) * member.emission.lobe().flux;
    };
    const auto kindOf = [](const LightSet::Member& member) { return member.source.emitter.type == LightType::Sun; };
    std::array<double, 2> totals{};
    for (const LightSet::Member& member : lights.members)
        totals[kindOf(member)] += fluxOf(member);
    const double budget = totals[0] > 0 && totals[1] > 0 ? 0.5 : 1;
    const dvec3 size = lights.rays->bounds().size();
    const double sceneArea = 2 * (size.x * size.y + size.y * size.z + size.z * size.x);

    tbb::parallel_for(0, static_cast<int>(lights.members.size()), [&](int i) {
        LightSet::Member& member = lights.members[i];
        const double share = fluxOf(member) > 0 ? fluxOf(member) / totals[kindOf(member)] : 0;
        const double contrast = share * concentrationOf(lights, i) * sceneArea;
        member.shotRate = static_cast<float>(budget * share * std::clamp((contrast - 8) / 24, 0.0, 1.0));
    });
    float sum = 0;
    for (const LightSet::Member& member : lights.members)
        lights.cumulativeShotRate.push_back(sum += member.shotRate);
}

} // namespace

std::vector<WeightedEmitter> shiningEmitters(const std::vector<Light>& lights)
{
    std::vector<WeightedEmitter> emitters;
    for (const Light& light : lights)
        if (const dvec3 weight = weightOf(light); weight != dvec3(0))
            emitters.push_back({emitterOf(light), weight});
    return emitters;
}

LightSet::LightSet(std::shared_ptr<const RayScene> surfaces, const std::vector<WeightedEmitter>& emitters,
                   std::span<const Receiver> receivers)
    : rays(std::move(surfaces))
{
    const auto isSun = [](const Emitter& emitter) { return emitter.type == LightType::Sun; };
    const size_t sunCount = std::ranges::count_if(emitters, isSun, &WeightedEmitter::emitter);
    std::vector<SurfacePoint> around;
    if (sunCount > 0) {
        around = surfacesAround(*rays, receivers);
        around.resize(around.size() / (1 + sunCount / 4)); // Many suns share one budget.
    }
    float strongest = glsl::TINY;
    for (const auto& [emitter, weight] : emitters) {
        const Source source(emitter, rays->origin());
        members.push_back(
            {source, Emission(source, isSun(emitter) ? SunMap(*rays, source, around) : SunMap()), weight});
        strongest = std::max(strongest, strengthOf(members.back()));
    }
    std::vector<LightTree::Entry> sunEntries;
    std::vector<LightTree::Entry> lampEntries;
    for (int i = 0; const Member& member : members)
        (isSun(member.source.emitter) ? sunEntries : lampEntries).push_back(entryOf(member, i++, strongest));
    suns = LightTree(std::move(sunEntries));
    lamps = LightTree(std::move(lampEntries));
    setShotRates(*this);
}

float LightSet::chanceOf(int member, const SurfacePoint& surface) const
{
    return members[member].source.emitter.type == LightType::Sun
               ? suns.chanceOf(member, vec3(0), surface.normal)
               : lamps.chanceOf(member, surface.position, surface.normal);
}

Segment LightSet::shoot(const Member& member, const Sampler& sampler) const
{
    const bool isBeam = member.source.emitter.isBeam();
    Segment ray = member.emission.shoot(member.source, sampler.pair(0), sampler.pair(isBeam ? 0 : 3));
    ray.start = 4 * rays->clearance(ray.origin);
    return ray;
}

} // namespace lampwright
