#include "ui/properties/companion.h"

#include "ui/properties/daylight_controls.h"

#include <ranges>

namespace lampwright {

const Light* Companion::activeLight() const
{
    const std::vector<Light>& lights = m_document.scene().lights;
    const std::unordered_map<Id, size_t> places = placesOf(lights);
    for (const Id id : m_document.selection() | std::views::reverse)
        if (places.contains(id))
            return &lights[places.at(id)];
    return nullptr;
}

void Companion::editSelectedLights(const QString& text, const std::function<void(Light&)>& change) const
{
    m_document.edit(text, [&](Scene& scene) {
        for (Light& light : scene.lights)
            if (m_document.isSelected(light.id))
                change(light);
    });
}

Companion* companionFor(Document& document, const Binding& binding)
{
    static const QHash<QString, Companion* (*)(Document&, const Binding&)> makers{
        {"light.profile", newPhotometryCard}, {"object.override", newSurfaceCard}, {"light.gobo", newGoboPicker},
        {"light.hour", newDaySlider},         {"light.date", newYearSlider},       {"light.utcOffset", newCityPicker},
        {"light.type", newModifierPicker},    {"light.gel", newGelPicker}};
    const auto make = makers.value(binding.name);
    Companion* companion = make ? make(document, binding) : nullptr;
    if (companion)
        companion->refresh();
    return companion;
}

} // namespace lampwright
