#include "render/scene/holding.h"

#include "render/scene/playback.h"
#include "render/scene/recording.h"

#include <ranges>
#include <set>

namespace lampwright {
namespace {

void holdValue(Look& look, const Light& light, const QString& key, const Value& found, const Value& finds)
{
    if (found == finds)
        return;
    const LightValues stated = look.lights.value(light.id).values;
    stateValue(look, light.id, key, stated.contains(key) ? stated.at(key) : found, finds);
}

/// Those that the `edited` cue treats differently now, or with `all` those of any cue.
std::set<Id> lightsToHold(const Scene& scene, const Scene& before, Id edited, bool all)
{
    std::set<Id> lights;
    for (const auto& [one, other] : {std::pair(&scene, &before), std::pair(&before, &scene)}) {
        const Cue* twin = findById(other->cues, edited);
        for (const Cue& cue : one->cues)
            if (all || cue.id == edited)
                for (const auto& [id, change] : cue.lights.asKeyValueRange())
                    if (all || !twin || twin->lights.value(id) != change)
                        lights.insert(id);
    }
    return lights;
}

} // namespace

void holdOtherCues(Scene& scene, const Scene& before, Id edited)
{
    if (scene.cues == before.cues)
        return;
    const std::vector<const Cue*> oldOrder = cuesInOrder(before);
    const std::vector<const Cue*> order = cuesInOrder(scene);
    std::unordered_map<Id, Id> oldLeaders;
    for (Id leader = 0; const Cue* cue : oldOrder)
        oldLeaders[cue->id] = std::exchange(leader, cue->id);

    const bool isReordered = !std::ranges::equal(order, oldOrder, {}, &Item::id, &Item::id);
    std::set<Id> ids = lightsToHold(scene, before, edited, isReordered);
    const std::unordered_map<Id, size_t> places = placesOf(scene.lights);
    const std::unordered_map<Id, size_t> oldPlaces = placesOf(before.lights);
    std::erase_if(ids, [&](Id id) { return !places.contains(id) || !oldPlaces.contains(id); });

    // A cue whose leader is the same, and shows the same, needs nothing.
    for (Id last = 0; const Cue* cue : order) {
        const Id leader = std::exchange(last, cue->id);
        const auto old = oldLeaders.find(cue->id);
        if (old == oldLeaders.end() || (old->second == leader && (!edited || leader != edited)))
            continue;
        Cue& held = scene.cues[cue - scene.cues.data()];
        for (const Id id : ids) {
            const Light& light = scene.lights[places.at(id)];
            const LightValues found = valuesBefore(oldOrder, cue->id, id);
            const LightValues finds = valuesBefore(order, cue->id, id);
            LightValues either = found;
            either.insert(finds.begin(), finds.end());
            for (const QString& key : either | std::views::keys)
                holdValue(held, light, key, valueWith(found, light, key), valueWith(finds, light, key));
        }
    }
}

void holdLooks(Scene& scene, const Scene& before)
{
    if (scene.looks.empty() || scene.lights == before.lights)
        return;
    static const QStringList heldKeys{"enabled", "dimmer", "color", "temperature", "hour", "date"};
    const std::unordered_map<Id, size_t> oldPlaces = placesOf(before.lights);
    for (const Light& light : scene.lights) {
        const auto place = oldPlaces.find(light.id);
        if (place == oldPlaces.end())
            continue;
        const Light& old = before.lights[place->second];
        for (const auto& [key, value] : cueableChanges(old, light))
            if (heldKeys.contains(key) && (key != "temperature" || isSameKind(old, light)))
                for (Look& look : scene.looks)
                    holdValue(look, light, key, valueWith({}, old, key), value);
    }
}

} // namespace lampwright
