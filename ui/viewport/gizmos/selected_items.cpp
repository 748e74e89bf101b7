#include "ui/viewport/gizmos/selected_items.h"

#include "render/design/aiming.h"
#include "render/lights/traits.h"
#include "render/scene/bearing.h"
#include "render/scene/rounding.h"
#include "render/scene/shots.h"

#include <glm/ext.hpp>

namespace lampwright {
namespace {

template <typename T>
bool staysInPlace(const T& item)
{
    if constexpr (std::is_same_v<T, Light>)
        return !traitsOf(item).hasPosition;
    return false;
}

dvec3 pivotOf(const ToolContext& context, const Light& light)
{
    return staysInPlace(light) ? context.focusOf(light).target : light.position;
}

/// A model's own origin may be nowhere near it.
dvec3 pivotOf(const ToolContext& /*context*/, const Object& object)
{
    return transformOf(object) * dvec4(localBoundsOf(object).centre(), 1);
}

dvec3 pivotOf(const ToolContext& /*context*/, const Meter& meter)
{
    return meter.position;
}

dvec3 pivotOf(const ToolContext& /*context*/, const NamedCamera& camera)
{
    return camera.position;
}

dvec3 pivotOf(const ToolContext& /*context*/, const Room& room)
{
    return atHeight(onPlan(boundsOf(room).centre()), room.floor);
}

dvec3 pivotOf(const ToolContext& /*context*/, const Underlay& underlay)
{
    return boundsOf(underlay).centre();
}

Aim turnedAim(const Aim& aim, const glm::dquat& turn)
{
    return aimOf(turn * aim.direction, turn * aim.across);
}

void turnItem(Light& light, const glm::dquat& turn)
{
    setAim(light, turnedAim(aimOf(directionOf(light), light.across), turn));
}

void turnItem(Object& object, const glm::dquat& turn)
{
    object.rotation = eulerAnglesNear(mat3_cast(turn * glm::dquat(radians(object.rotation))), object.rotation);
}

void turnItem(Meter& meter, const glm::dquat& turn)
{
    const Aim aim = turnedAim(aimOf(meter.direction, meter.across), turn);
    meter.direction = withoutNoise(aim.direction);
    meter.across = withoutNoise(aim.across);
}

void turnItem(NamedCamera& camera, const glm::dquat& turn)
{
    const dvec3 target = withoutNoise(camera.position + turn * (camera.target - camera.position));
    setPose(camera, {camera.position, target, turn * aimOf(camera).up});
}

void scaleItem(NamedCamera& /*camera*/, const dvec3& /*factors*/) {}

/// It stays upright.
void turnItem(Room& room, const glm::dquat& turn)
{
    const dvec2 x = onPlan(turn * dvec3(1, 0, 0));
    if ((turn * dvec3(0, 1, 0)).y > 1 - 1e-9)
        mapPlan(room, [&, first = room.outline.front()](const dvec2& point) {
            return first + (point.x - first.x) * x + (point.y - first.y) * quarterTurned(x);
        });
}

/// It stays level.
void turnItem(Underlay& underlay, const glm::dquat& turn)
{
    if (const dvec3 x = turn * dvec3(1, 0, 0); (turn * dvec3(0, 1, 0)).y > 1 - 1e-9)
        underlay.rotation = withoutNoise(underlay.rotation + glm::degrees(std::atan2(-x.z, x.x)));
}

void scaleItem(Underlay& underlay, const dvec3& factors)
{
    underlay.scale *= factors.x;
}

void scaleItem(Room& room, const dvec3& factors)
{
    mapPlan(room,
            [&, first = room.outline.front()](const dvec2& point) { return first + factors.x * (point - first); });
}

void scaleItem(Light& light, const dvec3& factors)
{
    if (traitsOf(light).isResizable())
        light.size = withoutNoise(sizeOf(light) * factors.x);
}

void scaleItem(Object& object, const dvec3& factors)
{
    object.scale *= factors;
}

void scaleItem(Meter& meter, const dvec3& factors)
{
    if (meter.size)
        meter.size = withoutNoise(*meter.size * factors.x);
}

} // namespace

SelectedItems::SelectedItems(const ToolContext& context, bool withSuns)
{
    const std::vector<Id>& selection = context.document.selection();
    visitSelectable(
        [&](const auto& all, auto& selected) {
            for (const auto& item : all) {
                if (!context.isSelected(item.id) || (!withSuns && staysInPlace(item)))
                    continue;
                if (count() == 0 || item.id == selection.back())
                    m_reference = positionOf(item);
                selected.push_back(item);
                m_pivot += pivotOf(context, item);
            }
        },
        context.scene, m_items);
    m_pivot /= static_cast<double>(std::max<size_t>(count(), 1));
}

bool SelectedItems::canRotate() const
{
    return count() > 1 || (count() == 1 && (m_items.lights.empty() || traitsOf(m_items.lights.front()).hasAim));
}

bool SelectedItems::canScale() const
{
    if (count() > 1)
        return true;
    bool growsAlone = false;
    visitItems(m_items, [&](const auto& item) {
        auto larger = item;
        scaleItem(larger, dvec3(2));
        growsAlone = larger != item;
    });
    return growsAlone;
}

Document::Edit SelectedItems::movedTo(const dvec3& position) const
{
    return placed([&](const dvec3& from) { return from - m_reference + position; }).asEdit();
}

Document::Edit SelectedItems::rotated(const glm::dquat& turn) const
{
    if (turn.w == 1)
        return [](Scene&) {};
    SelectedItems items = placed([&](const dvec3& from) { return m_pivot + turn * (from - m_pivot); });
    visitItems(items.m_items, [&](auto& item) { turnItem(item, turn); });
    return std::move(items).asEdit();
}

Document::Edit SelectedItems::scaled(const dvec3& factors) const
{
    if (factors == dvec3(1))
        return [](Scene&) {};
    const glm::dquat axes(radians(soleObject() ? soleObject()->rotation : dvec3(0)));
    SelectedItems items =
        placed([&](const dvec3& from) { return m_pivot + axes * (factors * (inverse(axes) * (from - m_pivot))); });
    visitItems(items.m_items, [&](auto& item) { scaleItem(item, factors); });
    return std::move(items).asEdit();
}

SelectedItems SelectedItems::placed(const std::function<dvec3(const dvec3&)>& map) const
{
    SelectedItems items = *this;
    // A coordinate that does not move keeps every digit.
    visitItems(items.m_items, [&](auto& item) {
        if (staysInPlace(item))
            return;
        const dvec3 position = positionOf(item);
        const dvec3 mapped = map(position);
        moveTo(item, mix(withoutNoise(mapped), position, epsilonEqual(mapped, position, 1e-10)));
    });
    return items;
}

Document::Edit SelectedItems::asEdit() &&
{
    return [items = std::move(m_items)](Scene& scene) {
        visitSelectable([](auto& list, const auto& changed) { replaceById(list, changed); }, scene, items);
    };
}

} // namespace lampwright
