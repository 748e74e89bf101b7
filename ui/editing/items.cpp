#include "ui/editing/items.h"

#include "render/scene/property.h"
#include "render/scene/validation.h"

namespace lampwright {

std::vector<Id> selectableIds(const Scene& scene)
{
    std::vector<Id> ids;
    visitSelectable([&](const auto& items) { std::ranges::transform(items, std::back_inserter(ids), &Item::id); },
                    scene);
    return ids;
}

Scene extractItems(const Scene& scene, const std::vector<Id>& ids)
{
    const QSet<Id> wanted(ids.begin(), ids.end());
    Scene extract;
    visitSelectable(
        [&](const auto& from, auto& to) {
            std::ranges::copy_if(from, std::back_inserter(to), [&](Id id) { return wanted.contains(id); }, &Item::id);
        },
        scene, extract);
    return extract;
}

std::vector<Id> insertItems(Scene& scene, const Scene& items)
{
    std::vector<Id> ids;
    visitSelectable(
        [&](const auto& from, auto& to) {
            QSet<QString> taken = namesOf(to);
            QString previous;
            for (auto item : from) {
                // In a run like "Spot 1" to "Spot 500", searching on from the last new name keeps this linear.
                const bool continuesRun = taken.contains(item.name) && !previous.isEmpty() &&
                                          item.name.section(' ', 0, -2) == previous.section(' ', 0, -2) &&
                                          item.name.section(' ', -1).toInt() > 0 &&
                                          previous.section(' ', -1).toInt() > 0;
                item.name = previous = uniqueName(continuesRun ? previous : item.name, taken);
                item.id = newId();
                taken.insert(item.name);
                ids.push_back(item.id);
                to.push_back(std::move(item));
            }
        },
        items, scene);
    return ids;
}

void removeItems(Scene& scene, const std::vector<Id>& ids)
{
    const QSet<Id> unwanted(ids.begin(), ids.end());
    visitSelectable(
        [&](auto& items) { std::erase_if(items, [&](const Item& item) { return unwanted.contains(item.id); }); },
        scene);
    for (Cue& cue : scene.cues)
        std::erase_if(cue.lights, [&](const auto& change) { return unwanted.contains(change.first); });
}

void addItems(Document& document, const QString& text, const Scene& items)
{
    std::vector<Id> ids;
    if (document.edit(text, [&](Scene& scene) { ids = insertItems(scene, items); }))
        document.select(ids);
}

void switchItems(Document& document, const std::vector<Id>& ids, bool on)
{
    document.edit(on ? "Switch On" : "Switch Off", [&](Scene& scene) {
        visitItems(scene, ids, [on](auto& item) {
            if constexpr (requires { item.enabled; })
                item.enabled = on;
        });
    });
}

QString typeName(LightType type)
{
    static const QStringList names = findProperty(Light(), "type")->choices;
    return names[static_cast<int>(type)];
}

QString capitalised(QString word)
{
    return word.replace(0, 1, word.left(1).toUpper());
}

} // namespace lampwright
