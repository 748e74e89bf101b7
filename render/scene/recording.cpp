#include "render/scene/recording.h"

#include "render/scene/playback.h"
#include "render/scene/property.h"

#include <span>

namespace lampwright {
namespace {

bool isCueable(const QString& key)
{
    static const QStringList fixed{"name", "type", "shape", "group", "profile", "watts", "locked"};
    return !fixed.contains(key);
}

LightValues allChanges(const Light& from, const Light& to)
{
    LightValues values;
    for (const Property<Light>& property : propertiesOf<Light>())
        if (property.appliesTo(to) && property.get(from) != property.get(to))
            values[property.key] = property.get(to);
    return values;
}

/// The light once these cues have run to their ends.
Light leftBy(std::span<const Cue* const> cues, Light light)
{
    for (const Cue* cue : cues)
        if (const auto change = cue->lights.find(light.id); change != cue->lights.end())
            setValues(light, change->values);
    return light;
}

} // namespace

bool isSameKind(const Light& a, const Light& b)
{
    return a.type == b.type && a.shape == b.shape;
}

LightValues cueableChanges(const Light& from, const Light& to)
{
    LightValues values = from == to ? LightValues() : allChanges(from, to);
    std::erase_if(values, [](const auto& entry) { return !isCueable(entry.first); });
    return values;
}

void setValues(Light& light, const LightValues& values)
{
    for (const Property<Light>& property : propertiesOf<Light>())
        if (const auto value = values.find(property.key); value != values.end() && property.appliesTo(light))
            property.set(light, value->second);
}

Scene withEditInCue(const Scene& base, Id cue, const Scene& shown, Scene edited)
{
    const std::unordered_map<Id, size_t> places = placesOf(base.lights);
    QMap<Id, CueChange>& changes = findById(edited.cues, cue)->lights;
    const std::vector<const Cue*> cues = cuesInOrder(base);
    const std::span earlier(cues.begin(), std::ranges::find(cues, cue, &Item::id));

    for (Light& light : edited.lights) {
        const auto place = places.find(light.id);
        if (place == places.end())
            continue;
        const Light wanted = std::exchange(light, base.lights[place->second]);
        const Light& seen = shown.lights[place->second];
        if (wanted == seen)
            continue;
        LightValues forBase = allChanges(seen, wanted);
        const LightValues forCue = isSameKind(wanted, seen) ? cueableChanges(seen, wanted) : LightValues();
        std::erase_if(forBase, [&](const auto& entry) { return forCue.contains(entry.first); });
        setValues(light, forBase);
        if (forCue.empty())
            continue;

        // A value that is put back to what the cue finds leaves the cue, so that earlier changes carry through again.
        const LightValues needed = cueableChanges(leftBy(earlier, light), wanted);
        CueChange& change = changes[light.id];
        for (const auto& [key, value] : forCue) {
            if (needed.contains(key))
                change.values[key] = value;
            else
                change.values.erase(key);
        }
        if (change == CueChange())
            changes.remove(light.id);
    }
    return edited;
}

} // namespace lampwright
