#include "render/scene/rig_insertion.h"

#include "render/scene/item_kinds.h"
#include "render/scene/names.h"

namespace lampwright {
namespace {

/// Leaves out those whose lights have all stayed behind.
template <typename AnyLook>
void appendLooks(std::vector<AnyLook>& looks, const std::vector<AnyLook>& added, const std::map<Id, Id>& newIds)
{
    for (AnyLook look : added) {
        look.id = newId();
        const QMap<Id, CueChange> changes = std::exchange(look.lights, {});
        for (const auto& [id, change] : changes.asKeyValueRange())
            if (newIds.contains(id))
                look.lights[newIds.at(id)] = change;
        if (!look.lights.empty() || (changes.empty() && !newIds.empty()))
            looks.push_back(std::move(look));
    }
}

} // namespace

std::vector<Id> insertRig(Scene& scene, const Scene& items)
{
    std::vector<Id> ids = insertItems(scene, items);
    std::map<Id, Id> newIds;
    for (size_t i = 0; i < items.lights.size(); ++i)
        newIds[items.lights[i].id] = ids[i];
    appendLooks(scene.cues, items.cues, newIds);
    appendLooks(scene.looks, items.looks, newIds);
    UniqueNames names;
    for (Look& look : scene.looks)
        look.name = names.take(look.name);
    for (Layout layout : items.layouts) {
        layout.id = newId();
        for (const Id id : std::exchange(layout.lights, {}))
            if (newIds.contains(id))
                layout.lights.push_back(newIds[id]);
        if (!layout.lights.empty())
            scene.layouts.push_back(std::move(layout));
    }
    return ids;
}

} // namespace lampwright
