#include "ui/item_edits.h"

#include "render/scene/item_kinds.h"

namespace lampwright {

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
