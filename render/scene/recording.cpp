#include "render/scene/recording.h"

#include "render/scene/looks.h"
#include "render/scene/playback.h"
#include "render/scene/property.h"

namespace lampwright {
namespace {

bool isCueable(const QString& key)
{
    static const QStringList fixed{"name", "type", "shape", "group", "profile", "mount", "cri", "watts", "locked"};
    return !fixed.contains(key);
}

/// What a mixer sets, and no fitter does.
bool isMixed(const QString& key)
{
    return key == "enabled" || key == "dimmer" || key == "color" || key == "gel";
}

LightValues allChanges(const Light& from, const Light& to)
{
    LightValues values;
    for (const Property<Light>& property : propertiesOf<Light>())
        if (property.appliesTo(to) && property.get(from) != property.get(to))
            values[property.key] = property.get(to);
    return values;
}

/// Whether it has become another fixture, or is a mounted one that has moved. In a show, lights may move from cue to
/// cue.
bool isRefitted(const Light& before, const Light& after, bool isInShow)
{
    return !isSameKind(before, after) ||
           (!isInShow && after.mount != Fixing::Free && after.position != before.position);
}

/// One light as an edit finds it and leaves it.
struct LightEdit {
    const Light& listed;
    const Light& seen;
    const Light& wanted;

    /// Sets `light` to what the base scene is to hold, and returns what goes into the look.
    LightValues splitAdjustment(Light& light) const
    {
        light = listed;
        if (wanted == seen)
            return {};
        LightValues forBase = allChanges(seen, wanted);
        std::erase_if(forBase, [](const auto& entry) { return isCueable(entry.first); });
        setValues(light, forBase);
        return cueableChanges(seen, wanted);
    }

    /// The same for a change to the installation. `light` comes in as the edit has left it in the base scene.
    LightValues splitRefit(Light& light) const
    {
        const LightValues asked = cueableChanges(seen, wanted);
        LightValues putBack;
        // A tool may write back whole the light that it saw, with the look's values in it.
        for (const auto& [key, value] : cueableChanges(listed, light))
            if (isMixed(key) || (!asked.contains(key) && value == valueWith({}, seen, key)))
                putBack[key] = valueWith({}, listed, key);
        setValues(light, putBack);

        LightValues forLook = asked;
        std::erase_if(forLook, [this](const auto& entry) {
            return !isMixed(entry.first) && valueWith({}, seen, entry.first) == valueWith({}, listed, entry.first);
        });
        return forLook;
    }
};

} // namespace

bool isSameKind(const Light& a, const Light& b)
{
    return a.type == b.type && a.shape == b.shape && a.profile == b.profile && a.mount == b.mount;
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

Value valueWith(const LightValues& values, const Light& light, const QString& key)
{
    if (const auto value = values.find(key); value != values.end())
        return value->second;
    const Property<Light>* property = findAnyProperty(light, key);
    return property ? property->get(light) : Value();
}

LightValues valuesBefore(const std::vector<const Cue*>& cuesInOrder, Id cue, Id light)
{
    LightValues values;
    const auto own = std::ranges::find(cuesInOrder, cue, &Item::id);
    for (auto earlier = cuesInOrder.begin(); own != cuesInOrder.end() && earlier != own; ++earlier)
        if (const auto change = (*earlier)->lights.find(light); change != (*earlier)->lights.end())
            for (const auto& [key, value] : change->values)
                values[key] = value;
    return values;
}

void stateValue(Look& look, Id light, const QString& key, const Value& wanted, const Value& finds)
{
    CueChange& change = look.lights[light];
    if (wanted == finds)
        change.values.erase(key);
    else
        change.values[key] = wanted;
    if (change == CueChange())
        look.lights.remove(light);
}

Scene withEditInLook(const Scene& base, Id look, const Scene& shown, const Scene& edited,
                     const std::function<void(Scene&)>& change)
{
    const std::unordered_map<Id, size_t> oldPlaces = placesOf(base.lights);
    const std::unordered_map<Id, size_t> newPlaces = placesOf(edited.lights);
    const bool isInShow = findById(base.cues, look) != nullptr;
    const bool rearranges = edited.layouts != base.layouts || edited.rooms != base.rooms;
    const bool refits = std::ranges::any_of(edited.lights, [&](const Light& light) {
        const auto place = oldPlaces.find(light.id);
        return place != oldPlaces.end() && isRefitted(shown.lights[place->second], light, isInShow);
    });
    const bool runsAgain = rearranges || refits || edited.cues != base.cues || edited.looks != base.looks ||
                           edited.variants != base.variants;
    Scene result = runsAgain ? base : edited;
    if (runsAgain)
        change(result);

    Look* target = findCueOrLook(result, look);
    const std::vector<const Cue*> cues = cuesInOrder(base);
    for (Light& light : result.lights) {
        const auto before = oldPlaces.find(light.id);
        const auto after = newPlaces.find(light.id);
        if (before == oldPlaces.end() || after == newPlaces.end())
            continue;
        const LightEdit edit{base.lights[before->second], shown.lights[before->second], edited.lights[after->second]};
        const LightValues forLook = rearranges || isRefitted(edit.seen, edit.wanted, isInShow)
                                        ? edit.splitRefit(light)
                                        : edit.splitAdjustment(light);
        if (forLook.empty() || !target)
            continue;
        const LightValues earlier = valuesBefore(cues, look, light.id);
        for (const auto& [key, value] : forLook)
            stateValue(*target, light.id, key, value, valueWith(earlier, light, key));
    }
    return result;
}

} // namespace lampwright
