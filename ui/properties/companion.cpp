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
