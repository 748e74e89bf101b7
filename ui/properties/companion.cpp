#include "ui/properties/companion.h"

#include "ui/daylight/daylight_controls.h"

#include <ranges>

namespace lampwright {

const Light* Companion::activeLight() const
{
    for (const Id id : m_document.selection() | std::views::reverse)
        if (const Light* light = findById(m_document.scene().lights, id))
            return light;
    return nullptr;
}

void Companion::editSelectedLights(const QString& text, const std::function<void(Light&)>& change) const
{
    const QSet<Id> selected(m_document.selection().begin(), m_document.selection().end());
    m_document.edit(text, [&](Scene& scene) {
        for (Light& light : scene.lights)
            if (selected.contains(light.id))
                change(light);
    });
}

Companion* companionFor(Document& document, const Binding& binding)
{
    static const QHash<QString, Companion* (*)(Document&, const Binding&)> makers{{"light.profile", newPhotometryCard},
                                                                                  {"light.gobo", newGoboPicker},
                                                                                  {"light.hour", newDaySlider},
                                                                                  {"light.date", newYearSlider},
                                                                                  {"light.utcOffset", newCityPicker}};
    const auto make = makers.value(binding.name);
    Companion* companion = make ? make(document, binding) : nullptr;
    if (companion)
        companion->refresh();
    return companion;
}

} // namespace lampwright
