#include "ui/viewport/gizmos/selected_items.h"

#include "render/scene/rounding.h"
#include "ui/viewport/gizmos/aiming.h"

#include <glm/ext.hpp>

namespace lampwright {
namespace {

/// Of the angles (degrees about the fixed X, Y and Z) that give this rotation, those nearest to `near`.
dvec3 eulerAnglesNear(const glm::dquat& rotation, const dvec3& near)
{
    const dmat3 matrix = mat3_cast(rotation);
    const bool isLocked = length(dvec2(matrix[0])) < 1e-7;
    const double firstZ = isLocked ? glm::radians(near.z) : std::atan2(matrix[0].y, matrix[0].x);
    dvec3 best(infinity);
    for (const double z : {firstZ, firstZ + pi}) {
        const dmat3 rest = mat3_cast(angleAxis(-z, dvec3(0, 0, 1))) * matrix;
        const dvec3 angles = degrees(dvec3(std::atan2(-rest[2].y, rest[1].y), std::atan2(-rest[0].z, rest[0].x), z));
        const dvec3 unwound = angles + 360.0 * round((near - angles) / 360.0);
        // A plain turn about Y keeps X and Z as they were, however far it goes.
        const auto change = [&](const dvec3& to) { return std::abs(to.x - near.x) + std::abs(to.z - near.z); };
        if (change(unwound) + std::abs(unwound.y - near.y) / 2 < change(best) + std::abs(best.y - near.y) / 2)
            best = unwound;
    }
    return withoutNoise(best);
}

} // namespace

SelectedItems::SelectedItems(const ToolContext& context, bool withSuns)
{
    const std::vector<Id>& selection = context.document.selection();
    const auto add = [&](auto& list, const auto& item, const dvec3& centre) {
        if (count() == 0 || item.id == selection.back())
            m_reference = item.position;
        list.push_back(item);
        m_pivot += centre;
    };
    m_lights.reserve(std::min(selection.size(), context.scene.lights.size()));
    for (const Light& light : context.scene.lights)
        if (context.isSelected(light.id) && (withSuns || light.type != LightType::Sun))
            add(m_lights, light, light.type == LightType::Sun ? context.focusOf(light).target : light.position);
    // A model's own origin may be nowhere near it.
    for (const Object& object : context.scene.objects)
        if (context.isSelected(object.id))
            add(m_objects, object, transformOf(object) * dvec4(localBoundsOf(object).centre(), 1));
    for (const Meter& meter : context.scene.meters)
        if (context.isSelected(meter.id))
            add(m_meters, meter, meter.position);
    m_pivot /= static_cast<double>(std::max<size_t>(count(), 1));
}

bool SelectedItems::canRotate() const
{
    return count() > 1 || (count() == 1 && (m_lights.empty() || m_lights.front().type != LightType::Point));
}

bool SelectedItems::canScale() const
{
    return count() > 1 || soleObject() || (!m_lights.empty() && m_lights.front().type == LightType::Area) ||
           (!m_meters.empty() && m_meters.front().size);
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
    const auto turnedAim = [&](const dvec3& direction, const std::optional<dvec3>& across) {
        const Aim aim = aimOf(direction, across);
        return aimOf(turn * aim.direction, turn * aim.across);
    };
    for (Light& light : items.m_lights)
        setAim(light, turnedAim(directionOf(light), light.across));
    for (Object& object : items.m_objects)
        object.rotation = eulerAnglesNear(turn * glm::dquat(radians(object.rotation)), object.rotation);
    for (Meter& meter : items.m_meters) {
        const Aim aim = turnedAim(meter.direction, meter.across);
        meter.direction = withoutNoise(aim.direction);
        meter.across = withoutNoise(aim.across);
    }
    return std::move(items).asEdit();
}

Document::Edit SelectedItems::scaled(const dvec3& factors) const
{
    if (factors == dvec3(1))
        return [](Scene&) {};
    const glm::dquat axes(radians(soleObject() ? soleObject()->rotation : dvec3(0)));
    SelectedItems items =
        placed([&](const dvec3& from) { return m_pivot + axes * (factors * (inverse(axes) * (from - m_pivot))); });
    for (Object& object : items.m_objects)
        object.scale *= factors;
    for (Light& light : items.m_lights)
        if (light.type == LightType::Area)
            light.size = withoutNoise(sizeOf(light) * factors.x);
    for (Meter& meter : items.m_meters)
        if (meter.size)
            meter.size = withoutNoise(*meter.size * factors.x);
    return std::move(items).asEdit();
}

SelectedItems SelectedItems::placed(const std::function<dvec3(const dvec3&)>& map) const
{
    SelectedItems items = *this;
    // A coordinate that does not move keeps every digit.
    const auto place = [&](dvec3& position) {
        const dvec3 mapped = map(position);
        position = mix(withoutNoise(mapped), position, epsilonEqual(mapped, position, 1e-10));
    };
    for (Light& light : items.m_lights)
        if (light.type != LightType::Sun)
            place(light.position);
    for (Object& object : items.m_objects)
        place(object.position);
    for (Meter& meter : items.m_meters)
        place(meter.position);
    return items;
}

Document::Edit SelectedItems::asEdit() &&
{
    return [items = std::move(*this)](Scene& scene) {
        replaceById(scene.lights, items.m_lights);
        replaceById(scene.objects, items.m_objects);
        replaceById(scene.meters, items.m_meters);
    };
}

} // namespace lampwright
