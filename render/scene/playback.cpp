#include "render/scene/playback.h"

#include "render/scene/property.h"

#include <unordered_map>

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
        if (!cue || seconds >= cue->time + cue->fade)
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
}

} // namespace

Scene sceneAt(const Scene& scene, double seconds)
{
    std::vector<const Cue*> started;
    for (const Cue& cue : scene.cues)
        if (cue.time <= seconds)
            started.push_back(&cue);
    std::ranges::stable_sort(started, {}, &Cue::time);

    std::unordered_map<Id, std::vector<std::pair<const Cue*, const CueChange*>>> changesByLight;
    for (const Cue* cue : started)
        for (const auto& [id, change] : cue->lights)
            changesByLight[id].emplace_back(cue, &change);

    Scene result = scene;
    const auto& table = propertiesOf<Light>();
    for (Light& light : result.lights) {
        std::map<QString, Fade> fades;
        for (const auto& [cue, change] : changesByLight[light.id]) {
            for (const auto& [key, value] : change->values) {
                if (!fades.contains(key)) {
                    const auto property = std::ranges::find(table, key, &PropertyInfo::key);
                    if (property == table.end())
                        continue;
                    fades[key].to = fadingForm(key, property->get(light));
                }
                Fade& fade = fades[key];
                fade = {fade.at(cue->time, light, key), fadingForm(key, value), cue};
            }
        }
        applyFades(light, fades, seconds);
    }
    return result;
}

} // namespace lampwright
