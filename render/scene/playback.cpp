#include "render/scene/playback.h"

#include "render/scene/property.h"
#include "render/scene/sky.h"
#include "render/scene/subject.h"

#include <ranges>
#include <unordered_map>

#include <QSet>

namespace lampwright {
namespace {

/// What an absent property amounts to, so that a fade can start or end there.
Value effectiveValue(const Light& light, const QString& key, const Value& value)
{
    if (!std::holds_alternative<std::monostate>(value))
        return value;
    constexpr double whiteKelvin = 6504;
    Light unset = light;
    unset.flux.reset();
    unset.size.reset();
    unset.skyIlluminance = unset.sunlight = std::nullopt;
    if (key == "illuminance" || key == "sunlight")
        return key == "sunlight" ? daylightOf(unset).sunlight : daylightOf(unset).illuminance;
    if (key == "flux")
        return lumensOf(unset);
    if (key == "size")
        return sizeOf(unset);
    if (key == "across")
        return aimOf(light.direction).across;
    return key == "temperature" ? Value(whiteKelvin) : value;
}

/// The latest change to one property of one light. It replaces any fade that was still running.
struct Fade {
    Value from;
    Value to;
    const Cue* cue = nullptr;

    Value at(double seconds, const Light& light, const QString& key) const
    {
        if (!cue || seconds >= cue->time + cue->fade || key == "cie")
            return to;
        const double part = (seconds - cue->time) / cue->fade;
        return std::visit(
            [&]<typename A, typename B>(const A& start, const B& end) -> Value {
                constexpr bool isNumeric =
                    std::is_same_v<A, double> || std::is_same_v<A, dvec2> || std::is_same_v<A, dvec3>;
                if constexpr (isNumeric && std::is_same_v<A, B>)
                    return start + (end - start) * part;
                else
                    return to;
            },
            effectiveValue(light, key, from), effectiveValue(light, key, to));
    }
};

/// The switch fades as a level from 0 to 1.
Value fadingForm(const QString& key, const Value& value)
{
    const auto* isOn = std::get_if<bool>(&value);
    return isOn && key == "enabled" ? Value(*isOn ? 1.0 : 0.0) : value;
}

void applyFades(Light& light, const std::map<QString, Fade>& fades, double seconds)
{
    double level = 1;
    for (const Property<Light>& property : propertiesOf<Light>()) {
        const auto fade = fades.find(property.key);
        if (fade == fades.end() || !property.appliesTo(light))
            continue;
        const Value value = fade->second.at(seconds, light, property.key);
        if (property.key == "enabled") {
            level = std::get<double>(value);
            light.enabled = level > 0;
        } else if (!property.problemWith(value)) {
            property.set(light, value);
        } else if (!property.problemWith(fade->second.to)) { // Halfway between opposite directions there is none.
            property.set(light, fade->second.to);
        }
    }
    if (light.enabled)
        light.dimmer *= level;
    faceSubject(light);
}

bool onlyWeighs(const QString& key)
{
    return key == "dimmer" || key == "enabled" || key == "color" || key == "temperature" || key == "gel" ||
           key == "flash";
}

using Changes = std::vector<std::pair<const Cue*, const CueChange*>>;

std::unordered_map<Id, Changes> changesByLight(const std::vector<const Cue*>& cues, const std::vector<Light>& lights)
{
    std::unordered_map<Id, Changes> changes;
    for (const Cue* cue : cues) {
        // Through whichever is shorter: a show has many small cues, and an edit replays one light through large ones.
        if (cue->lights.size() <= std::ssize(lights)) {
            for (const auto& [id, change] : cue->lights.asKeyValueRange())
                changes[id].emplace_back(cue, &change);
        } else {
            for (const Light& light : lights)
                if (const auto change = cue->lights.find(light.id); change != cue->lights.end())
                    changes[light.id].emplace_back(cue, &*change);
        }
    }
    return changes;
}

/// Takes a change over from the `fades` so far. `light` is as listed.
void startFades(std::map<QString, Fade>& fades, const Light& light, const Cue& cue, const CueChange& change)
{
    for (const auto& [key, value] : change.values) {
        if (!fades.contains(key)) {
            const Property<Light>* property = findAnyProperty(light, key);
            if (!property)
                continue;
            fades[key].to = fadingForm(key, property->get(light));
        }
        Fade& fade = fades[key];
        fade = {fade.at(cue.time, light, key), fadingForm(key, value), &cue};
    }
}

Scene played(const Scene& scene, const std::vector<const Cue*>& started, double seconds)
{
    const std::unordered_map<Id, Changes> changes = changesByLight(started, scene.lights);
    Scene result = scene;
    for (Light& light : result.lights) {
        const auto own = changes.find(light.id);
        if (own == changes.end())
            continue;
        std::map<QString, Fade> fades;
        for (const auto& [cue, change] : own->second)
            startFades(fades, light, *cue, *change);
        applyFades(light, fades, seconds);
    }
    return result;
}

} // namespace

Scene sceneAt(const Scene& scene, double seconds)
{
    std::vector<const Cue*> started = cuesInOrder(scene);
    std::erase_if(started, [seconds](const Cue* cue) { return cue->time > seconds; });
    return played(scene, started, seconds);
}

std::vector<const Cue*> cuesInOrder(const Scene& scene)
{
    std::vector<const Cue*> cues;
    cues.reserve(scene.cues.size());
    for (const Cue& cue : scene.cues)
        cues.push_back(&cue);
    std::ranges::stable_sort(cues, {}, &Cue::time);
    return cues;
}

const Cue* cueAt(const Scene& scene, double seconds)
{
    const Cue* latest = nullptr;
    for (const Cue& cue : scene.cues)
        if (cue.time <= seconds && (!latest || cue.time >= latest->time))
            latest = &cue;
    return latest;
}

Scene sceneAfter(const Scene& scene, Id cue)
{
    std::vector<const Cue*> cues = cuesInOrder(scene);
    while (!cues.empty() && cues.back()->id != cue)
        cues.pop_back();
    return played(scene, cues, infinity);
}

Scene sceneInLook(const Scene& scene, const Look& look)
{
    const Cue atOnce{look};
    return played(scene, {&atOnce}, infinity);
}

std::optional<std::vector<size_t>> lightsToReplay(const Scene& edited, const Scene& before)
{
    const auto timingOf = [](const Cue& cue) { return std::tie(cue.id, cue.time, cue.fade); };
    if (!std::ranges::equal(edited.lights, before.lights, {}, &Item::id, &Item::id) ||
        !std::ranges::equal(edited.cues, before.cues, {}, timingOf, timingOf) ||
        !std::ranges::equal(edited.looks, before.looks, {}, &Item::id, &Item::id))
        return {};
    QSet<Id> recued;
    const auto addChanged = [&](const Look& cue, const Look& other) {
        for (const auto& [id, change] : cue.lights.asKeyValueRange())
            if (const auto old = other.lights.find(id); old == other.lights.end() || *old != change)
                recued << id;
    };
    const auto compare = [&](const auto& now, const auto& old) {
        for (size_t i = 0; i < now.size(); ++i) {
            if (now[i].lights != old[i].lights) {
                addChanged(now[i], old[i]);
                addChanged(old[i], now[i]);
            }
        }
    };
    compare(edited.cues, before.cues);
    compare(edited.looks, before.looks);
    std::vector<size_t> places;
    for (size_t i = 0; i < edited.lights.size(); ++i)
        if (edited.lights[i] != before.lights[i] || recued.contains(edited.lights[i].id))
            places.push_back(i);
    return places;
}

double showLength(const Scene& scene)
{
    double length = 0;
    for (const Cue& cue : scene.cues)
        length = std::max(length, cue.time + cue.fade);
    return length;
}

std::vector<Light> lightStates(const Scene& scene)
{
    std::unordered_map<Id, Changes> changes = changesByLight(cuesInOrder(scene), scene.lights);
    std::vector<Light> states = scene.lights;
    for (const Light& light : scene.lights) {
        std::map<QString, Fade> fades;
        for (const auto& [cue, change] : changes[light.id]) {
            startFades(fades, light, *cue, *change);
            const bool reshapes = !std::ranges::all_of(change->values | std::views::keys, onlyWeighs);
            // Close to both ends, since a light is often of another kind as soon as it leaves one, as a diffuser is.
            for (const double part : {0.0, 0.01, 0.25, 0.5, 0.75, 0.99, 1.0}) {
                if (part < 1 && !reshapes)
                    continue;
                Light state = light;
                applyFades(state, fades, cue->time + part * cue->fade);
                if (state != states.back())
                    states.push_back(std::move(state));
            }
        }
    }
    for (const Look& look : scene.looks)
        std::ranges::copy_if(sceneInLook(scene, look).lights, std::back_inserter(states),
                             [&](const Light& light) { return look.lights.contains(light.id); });
    return states;
}

} // namespace lampwright
