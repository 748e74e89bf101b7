#include "render/scene/scene.h"

#include <QSet>

namespace lampwright {

void removeItems(Scene& scene, const std::vector<Id>& ids)
{
    if (ids.empty())
        return;
    const QSet<Id> unwanted(ids.begin(), ids.end());
    const auto isUnwanted = [&](const Item& item) { return unwanted.contains(item.id); };
    std::erase_if(scene.lights, isUnwanted);
    std::erase_if(scene.objects, isUnwanted);
    std::erase_if(scene.meters, isUnwanted);
    for (Cue& cue : scene.cues)
        cue.lights.removeIf([&](const auto& change) { return unwanted.contains(change.key()); });
}

} // namespace lampwright
