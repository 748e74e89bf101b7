#include "render/design/alignment.h"

#include "render/lights/traits.h"
#include "render/scene/item_kinds.h"
#include "render/scene/rounding.h"

namespace lampwright {
namespace {

struct PlacedItem {
    Id id;
    dvec3 centre;
};

std::optional<dvec3> middleOf(const Light& light)
{
    return !traitsOf(light).hasPosition ? std::nullopt : std::optional(light.position);
}

std::optional<dvec3> middleOf(const Object& object)
{
    const Box bounds = boundsOf(partsOf(object));
    return bounds.isEmpty() ? object.position : bounds.centre();
}

std::optional<dvec3> middleOf(const Meter& meter)
{
    return meter.position;
}

std::optional<dvec3> middleOf(const NamedCamera& camera)
{
    return camera.position;
}

std::optional<dvec3> middleOf(const Room& room)
{
    return boundsOf(room).centre();
}

std::optional<dvec3> middleOf(const Underlay& underlay)
{
    return boundsOf(underlay).centre();
}

/// In the order of `ids`.
std::vector<PlacedItem> placedItems(const Scene& scene, const std::vector<Id>& ids)
{
    QHash<Id, dvec3> centres;
    visitItems(scene, ids, [&](const auto& item) {
        if (const std::optional<dvec3> centre = middleOf(item))
            centres[item.id] = *centre;
    });
    std::vector<PlacedItem> items;
    for (const Id id : ids)
        if (centres.contains(id))
            items.push_back({id, centres[id]});
    return items;
}

void shiftItems(Scene& scene, const QHash<Id, dvec3>& shifts)
{
    visitItems(scene, {shifts.keyBegin(), shifts.keyEnd()}, [&](auto& item) {
        const dvec3 shift = shifts[item.id];
        dvec3 position = positionOf(item);
        for (int axis = 0; axis < 3; ++axis)
            if (std::abs(shift[axis]) > 1e-9)
                position[axis] = roundedToStep(position[axis] + shift[axis], 1e-9);
        moveTo(item, position);
    });
}

} // namespace

size_t placedCount(const Scene& scene, const std::vector<Id>& ids)
{
    return placedItems(scene, ids).size();
}

void alignItems(Scene& scene, const std::vector<Id>& ids, int axis)
{
    const std::vector<PlacedItem> items = placedItems(scene, ids);
    QHash<Id, dvec3> shifts;
    for (const PlacedItem& item : items)
        shifts.insert(item.id, dvec3(0)).value()[axis] = items.back().centre[axis] - item.centre[axis];
    shiftItems(scene, shifts);
}

void distributeItems(Scene& scene, const std::vector<Id>& ids, std::optional<int> axis)
{
    std::vector<PlacedItem> items = placedItems(scene, ids);
    if (items.size() < 3)
        return;
    const auto farthestFrom = [&](const dvec3& point) {
        return std::ranges::max(items, {}, [&](const PlacedItem& item) { return distance(item.centre, point); }).centre;
    };
    const dvec3 end = farthestFrom(items[0].centre);
    const dvec3 along = axis ? dmat3(1)[*axis] : farthestFrom(end) - end;
    std::ranges::stable_sort(items, {}, [&](const PlacedItem& item) { return dot(item.centre, along); });
    QHash<Id, dvec3> shifts;
    for (size_t i = 0; i < items.size(); ++i) {
        const double part = static_cast<double>(i) / static_cast<double>(items.size() - 1);
        const dvec3 shift = mix(items.front().centre, items.back().centre, part) - items[i].centre;
        shifts[items[i].id] = axis ? shift * along : shift;
    }
    shiftItems(scene, shifts);
}

} // namespace lampwright
