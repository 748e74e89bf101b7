#include "ui/editing/items.h"

#include "render/scene/names.h"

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
            UniqueNames names(namesOf(to));
            to.reserve(to.size() + from.size());
            for (auto item : from) {
                item.name = names.take(item.name);
                item.id = newId();
                ids.push_back(item.id);
                to.push_back(std::move(item));
            }
        },
        items, scene);
    return ids;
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

} // namespace lampwright
