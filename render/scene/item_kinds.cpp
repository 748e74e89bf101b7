#include "render/scene/item_kinds.h"

#include "render/scene/looks.h"
#include "render/scene/names.h"
#include "render/scene/rounding.h"

namespace lampwright {

void moveTo(NamedCamera& camera, const dvec3& position)
{
    const dvec3 shift = position - camera.position;
    camera.target = mix(withoutNoise(camera.target + shift), camera.target, equal(shift, dvec3(0)));
    camera.position = position;
}

dvec3 positionOf(const Room& room)
{
    return atHeight(room.outline.front(), room.floor);
}

void moveTo(Room& room, const dvec3& position)
{
    if (const dvec2 shift = onPlan(position) - room.outline.front(); shift != dvec2(0))
        mapPlan(room, [&](const dvec2& point) { return point + shift; });
    room.floor = position.y;
}

void mapPlan(Room& room, const std::function<dvec2(const dvec2&)>& map)
{
    for (dvec2& corner : room.outline)
        corner = withoutNoise(map(corner));
    for (Opening& opening : room.openings)
        if (!opening.isInWall())
            opening.position = withoutNoise(map(opening.position));
}

size_t selectableCount(const Scene& scene)
{
    size_t count = 0;
    visitSelectable([&](const auto& items) { count += items.size(); }, scene);
    return count;
}

std::vector<Id> selectableIds(const Scene& scene)
{
    std::vector<Id> ids;
    visitItems(scene, [&](const Item& item) { ids.push_back(item.id); });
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

void removeItems(Scene& scene, const std::vector<Id>& ids)
{
    if (ids.empty())
        return;
    const QSet<Id> unwanted(ids.begin(), ids.end());
    const auto isUnwanted = [&](const Item& item) { return unwanted.contains(item.id); };
    visitSelectable([&](auto& items) { std::erase_if(items, isUnwanted); }, scene);
    visitCuesAndLooks(scene, [&](Look& look) {
        look.lights.removeIf([&](const auto& change) { return unwanted.contains(change.key()); });
    });
}

} // namespace lampwright
