#include "render/trace/light_set.h"

#include "render/rays/mounting.h"
#include "render/rays/parallel.h"
#include "render/scene/color.h"

namespace lampwright {
namespace {

LightTree::Entry entryOf(const LightSet::Member& member, int index, float strongest)
{
    const Emitter& emitter = member.emitter;
    Lobe lobe = member.lobe;
    const float strength = std::max(member.strength() / strongest, 1e-12F);
    lobe.omni *= strength;
    lobe.axial *= strength;
    lobe.flux *= strength;
    return {.centre = emitter.isDistant() ? -emitter.axes[2] : member.position,
            .radius = emitter.extent(),
            .axis = emitter.axes[2],
            .lobe = lobe,
            .link = index};
}

/// The flux that competes for shots. A sun counts as 1, beside other suns.
double shotFluxOf(const LightSet::Member& member)
{
    const bool hasShots = member.emitter.shadows && (!member.emitter.isDistant() || member.sunMap.isSparse());
    return hasShots ? static_cast<double>(member.strength()) * member.lobe.flux : 0;
}

/// The mean, over where a light's flux lands, of the part of that flux on each square metre, over the chance that
/// the light is picked there.
float concentrationOf(const LightSet& lights, int index)
{
    const LightSet::Member& member = lights.members[index];
    constexpr unsigned shots = 64;
    float sum = 0;
    for (unsigned shot = 0; shot < shots; ++shot) {
        const Segment ray = lights.shoot(member, member.sunMap, {0, shot}, false).ray;
        const Hit hit = lights.rays->intersect(ray, Sight::Light);
        if (!hit)
            continue;
        const Vertex lit =
            Landing{hit, Passage(*lights.rays, ray.direction).cross(hit)}.vertex(*lights.rays, ray.direction);
        // The light's image in a curved mirror is a far smaller patch still.
        const bool showsImage = lit.isPolished() && lights.mirrors->indexOf(hit) < 0 && !member.emitter.isExtended();
        const float gain = showsImage ? 1 + largestOf(lit.glossAlbedo()) / (leastImageRadius * leastImageRadius) : 1;
        sum += gain * member.shotDensity({-ray.direction, hit.distance}, lit.position) *
               -dot(lit.faceNormal, ray.direction) / (lights.chanceOf(index, lit.position, lit.normal) + 1e-6F);
    }
    return sum / shots;
}

/// Any rates give the right answer. These spend rays only on lights whose patch outshines the scene's mean.
void setShotRates(LightSet& lights)
{
    std::array<double, 2> totals{};
    for (const LightSet::Member& member : lights.members)
        totals[member.emitter.isDistant()] += shotFluxOf(member);
    const double budget = totals[0] > 0 && totals[1] > 0 ? 0.5 : 1;
    const dvec3 size = lights.rays->bounds().size();
    const double sceneArea = 2 * (size.x * size.y + size.y * size.z + size.z * size.x);

    tbb::parallel_for(0, static_cast<int>(lights.members.size()), [&](int i) {
        LightSet::Member& member = lights.members[i];
        if (!(shotFluxOf(member) > 0))
            return;
        const double share = shotFluxOf(member) / totals[member.emitter.isDistant()];
        const double contrast = share * concentrationOf(lights, i) * sceneArea;
        member.shotRate = static_cast<float>(budget * share * std::clamp((contrast - 8) / 24, 0.0, 1.0));
    });
    float sum = 0;
    for (const LightSet::Member& member : lights.members)
        lights.cumulativeShotRate.push_back(sum += member.shotRate);
}

Survey surveyFor(const RayScene& rays, const std::vector<WeightedEmitter>& emitters, std::span<const MeterPoint> points)
{
    std::vector<Sensor> sensors;
    if (std::ranges::any_of(emitters, &Emitter::isDistant, &WeightedEmitter::emitter))
        for (const MeterPoint& point : points)
            sensors.push_back(point.sensorIn(rays));
    return {rays, sensors, std::ranges::any_of(emitters, &Emitter::sky, &WeightedEmitter::emitter)};
}

std::vector<LightSet::Member> membersAmong(const RayScene& rays, const std::vector<WeightedEmitter>& emitters,
                                           const Survey& survey)
{
    const std::span<const Stride> strides = survey.strides;
    const size_t sunCount = std::ranges::count_if(emitters, &Emitter::isDistant, &WeightedEmitter::emitter);
    std::vector<LightSet::Member> members;
    for (const auto& [stated, weight] : emitters) {
        const bool isAsBefore = !members.empty() && members.back().emitter.distribution == stated.distribution;
        members.push_back(
            {.emitter = stated,
             .weight = weight,
             .table = isAsBefore ? members.back().table : std::make_shared<const FluxTable>(stated.distribution)});
    }
    tbb::parallel_for(size_t{0}, members.size(), [&](size_t i) {
        LightSet::Member& member = members[i];
        member.emitter = mounted(member.emitter, rays);
        member.position = member.emitter.position - rays.origin();
        const auto* bulb = std::get_if<body::Sphere>(&member.emitter.body);
        member.reach = bulb ? bulb->radius : member.emitter.extent();
        member.lobe = member.table->lobeOf(member.emitter);
        if (const distribution::Sky* sky = member.emitter.sky())
            member.dome = std::make_shared<const DomeSampler>(rays, *sky, survey);
        else if (member.emitter.isDistant()) // Many suns share one budget.
            member.sunMap = SunMap(rays, member.emitter, strides.first(strides.size() / (1 + sunCount / 4)));
    });
    return members;
}

} // namespace

std::vector<WeightedEmitter> shiningEmitters(const std::vector<Light>& lights)
{
    std::vector<WeightedEmitter> emitters;
    for (const Light& light : withSuns(lights))
        if (const dvec3 weight = weightOf(light); weight != dvec3(0))
            emitters.push_back({emitterOf(light), weight});
    return emitters;
}

float LightSet::Member::strength() const
{
    return std::max(luminance(weight), 0.05F * largestOf(weight));
}

Segment LightSet::Member::shadowRay(const vec3& start, const vec2& u) const
{
    const ShadowTarget target = emitter.shadowTarget(position - start, u);
    return {start, target.direction, target.distance};
}

float LightSet::Member::shotDensity(const Arrival& arrival, const vec3& place) const
{
    if (emitter.isDistant())
        return sunMap.density(place);
    if (emitter.isParallel())
        return lobe.axial / lobe.nearField;
    return luminance(emitter.intensity(-arrival.direction * emitter.axes)) /
           (lobe.flux * arrival.distance * arrival.distance);
}

float LightSet::Member::shotWeight(const Arrival& arrival, const Vertex& vertex, float otherDensity) const
{
    const float cosine = dot(vertex.faceNormal, arrival.direction);
    const float ratio = otherDensity / (shotRate * shotDensity(arrival, vertex.position) *
                                        (vertex.isShade ? std::abs(cosine) : std::max(cosine, 0.0F)));
    return ratio < 4 ? 1 / (1 + ratio * ratio) : 0;
}

LightSet::LightSet(const std::shared_ptr<const RayScene>& surfaces, const std::vector<WeightedEmitter>& emitters,
                   std::span<const MeterPoint> points)
    : LightSet(surfaces, emitters, surveyFor(*surfaces, emitters, points))
{
}

LightSet::LightSet(const std::shared_ptr<const RayScene>& surfaces, const std::vector<WeightedEmitter>& emitters,
                   const Survey& survey)
    : LightSet(surfaces, membersAmong(*surfaces, emitters, survey))
{
    setShotRates(*this);
}

LightSet::LightSet(std::shared_ptr<const RayScene> surfaces, std::vector<Member> chosen)
    : rays(std::move(surfaces)), mirrors(Mirrors::of(rays)), members(std::move(chosen))
{
    float strongest = glsl::TINY;
    for (const Member& member : members)
        strongest = std::max(strongest, member.strength());
    std::vector<LightTree::Entry> sunEntries;
    std::vector<LightTree::Entry> lampEntries;
    for (int i = 0; const Member& member : members) {
        if (member.dome)
            domes.push_back(i++);
        else
            (member.emitter.isDistant() ? sunEntries : lampEntries).push_back(entryOf(member, i++, strongest));
    }
    suns = LightTree(std::move(sunEntries));
    lamps = LightTree(std::move(lampEntries));
}

float LightSet::chanceOf(int member, const vec3& position, const vec3& normal) const
{
    return members[member].emitter.isDistant() ? suns.chanceOf(member, vec3(0), normal)
                                               : lamps.chanceOf(member, position, normal);
}

Shot LightSet::shoot(const Member& member, const SunMap& sunMap, const Sampler& sampler, bool fromBody) const
{
    if (member.dome)
        return member.dome->shoot(sampler);
    const Emitter& emitter = member.emitter;
    const vec2 first = sampler.pair(0);
    const vec2 second = sampler.pair(3);
    if (emitter.isDistant())
        return sunMap.shoot(first.x, {first.y, second.x},
                            fromBody ? emitter.pointOn(sampler.branch(0).pair(0), vec3(0)).axes[2] : emitter.axes[2]);
    const Departure departure = member.table->depart(emitter, first, second);
    const vec3 origin = member.position + (fromBody || emitter.extent() > 0 ? departure.offset : vec3(0));
    return {{.origin = origin, .direction = departure.direction, .start = 2 * rays->clearance(origin)}, departure.flux};
}

} // namespace lampwright
