#include "render/trace/highlights.h"

namespace lampwright {
namespace {

/// Of more than this many lights, a few are picked.
constexpr size_t mostLightsTried = 16;
/// Of what a light gives white paint, in the whole pixel. A fainter highlight is left to chance.
constexpr float faintest = 0.02F;
constexpr float leastTailChance = 0.01F;

/// The chord on the unit sphere from `direction` to the nearest part of the light.
float missOf(const LightSet::Member& member, const vec3& position, const vec3& direction)
{
    const Emitter& emitter = member.emitter;
    if (emitter.isDistant())
        return member.dome ? 0 : distance(-emitter.axes[2], direction) - emitter.angularRadius(direction);
    const vec3 way = member.position - position;
    const float gap = length(way);
    return (distance(way, gap * direction) - member.reach) / gap;
}

} // namespace

void addHighlights(Walk& walk, const Vertex& vertex, const HighlightDice& dice, const Walk::Destination& destination)
{
    const std::vector<LightSet::Member>& members = walk.lights().members;
    if (members.size() > mostLightsTried) {
        walk.addDirect(vertex.polishAlone(), dice.many, destination);
        return;
    }
    // Beside white paint, GGX's tail is (2 alpha / miss²)².
    const float tail = 4 * vertex.alpha() * vertex.alpha() * vertex.polishAlbedo() * largestOf(destination.throughput);
    const vec3 mirrored = reflect(-vertex.toView, vertex.normal);
    std::optional<Vertex> polish;
    for (int light = 0; light < std::ssize(members); ++light) {
        const LightSet::Member& member = members[light];
        const float miss = std::max(0.0F, missOf(member, vertex.position, mirrored));
        const float certain = faintest * (miss * miss) * (miss * miss);
        const float chance = tail >= certain ? 1 : std::max(tail / certain, leastTailChance);
        if (dice.cutoff >= chance)
            continue;
        if (!polish)
            polish = vertex.polishAlone();
        walk.addLight(light, *polish, dice.place, destination * vec3(1 / chance));
    }
}

} // namespace lampwright
