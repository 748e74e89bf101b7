#include "ui/viewport/intent/intent_tools.h"

#include "render/design/aiming.h"
#include "render/design/placing.h"
#include "render/lights/traits.h"
#include "render/scene/rounding.h"
#include "render/scene/words.h"
#include "ui/viewport/gizmos/handle.h"
#include "ui/viewport/picking.h"

#include "ui/viewport/plan.h"
#include <glm/ext.hpp>

namespace lampwright {
namespace {

constexpr double pixelsPerPullDoubling = 160;

QString placementText(const Light& light, const dvec3& point, const dvec3& towards)
{
    const QString slope = slopeText(-towards);
    return !traitsOf(light).hasPosition ? slope : lengthText(distance(light.position, point)) + ", " + slope;
}

std::optional<Pick> surfaceUnder(const ToolContext& context, const dvec2& pixel)
{
    return context.surfaceAt(pixel);
}

/// Whoever points at an edge is as often just outside it as inside, so something close by that stands in front wins.
std::optional<Pick> edgeNear(const ToolContext& context, const dvec2& pixel)
{
    std::optional<Pick> behind = context.surfaceAt(pixel);
    for (int radius = 2; radius <= 12; radius += 2) {
        for (int i = 0; i < 12; ++i) {
            const dvec2 way(std::cos(i * pi / 6), std::sin(i * pi / 6));
            const std::optional<Pick> hit = context.surfaceAt(pixel + static_cast<double>(radius) * way);
            if (hit &&
                (!behind ||
                 (context.projection.depthOf(hit->position) < context.projection.depthOf(behind->position) &&
                  dot(hit->position - behind->position, behind->faceNormal) > 20 * context.pixelSizeAt(hit->position))))
                return hit;
        }
    }
    return behind;
}

/// Swings the active light round the point under the pointer, as far from it as it was from the first such point.
template <auto Towards, auto SurfaceFor = surfaceUnder>
DragRule swingingRule(const ToolContext& context, const Pointer& /*press*/)
{
    return [=, light = *context.activeLight(), reach = 0.0](const Pointer& pointer) mutable -> std::optional<DragStep> {
        const std::optional<Pick> hit = SurfaceFor(context, pointer.pixel);
        if (hit && reach == 0)
            reach = !traitsOf(light).hasPosition ? context.focusOf(light).distance
                                                 : distance(light.position, hit->position);
        if (!hit || reach == 0)
            return {};
        const dvec3 towards = Towards(*hit, -context.projection.rayThrough(pointer.pixel).direction);
        aimAlong(light, -towards);
        context.remember(light, hit->position, reach);
        context.moveSubject(light, hit->position, hit->object);
        const Light placed = stoodOff(context.scene, context.surfaces, light, hit->position, towards, reach);
        return DragStep{replacing({placed}), placementText(placed, hit->position, towards)};
    };
}

/// Keeps the light, a point of whatever casts the shadow, and the pointer's surface point in one line.
DragRule shadowRule(const ToolContext& context, const Pointer& press)
{
    const Light start = *context.activeLight();
    const dvec3 pressed = context.pointAt(press.pixel);
    const double sunReach = 2 * context.surfaces.bounds().radius();
    const dvec3 source =
        !traitsOf(start).hasPosition ? pressed - sunReach * aimOf(directionOf(start)).direction : start.position;
    // A press on a lit surface makes that point the caster. One in a shadow takes the middle of what casts it.
    const std::optional<Pick> entry = context.surfaces.between(pressed, source);
    const std::optional<Pick> exit = entry ? context.surfaces.between(entry->position, source) : std::nullopt;
    const dvec3 skin = entry ? entry->position : pressed;
    const dvec3 core = exit && exit->object == entry->object ? (skin + exit->position) / 2.0 : skin;
    const bool hasCaster = context.surfaceAt(press.pixel) && skin != source;

    return [=, light = start](const Pointer& pointer) mutable -> std::optional<DragStep> {
        const std::optional<Pick> hit = context.surfaceAt(pointer.pixel);
        if (!hit || !hasCaster || distance(hit->position, skin) < 4 * context.pixelSizeAt(skin))
            return {};
        // Between two sheets of one model, the middle is thin air.
        const dvec3 caster = context.surfaces.between(hit->position, core) ? core : skin;
        const dvec3 towards = normalize(caster - hit->position);
        const glm::dquat swing(normalize(source - caster), towards);
        aimAlong(light, swing * aimOf(directionOf(start)).direction);
        context.remember(light, caster, context.focusOf(start).distance);
        context.moveSubject(light, caster, entry ? entry->object : 0);
        const Light placed =
            stoodOff(context.scene, context.surfaces, light, caster, towards, distance(source, caster));
        return DragStep{
            replacing({placed}), placementText(placed, caster, towards), {hit->position, context.placeOf(placed)}};
    };
}

DragRule pullingRule(const ToolContext& context, const Pointer& press)
{
    std::vector<std::pair<Light, LightFocus>> starts;
    for (const Light& light : context.selectedLights())
        if (traitsOf(light).hasPosition)
            starts.emplace_back(light, context.focusOf(light));
    return [=](const Pointer& pointer) -> std::optional<DragStep> {
        const double factor =
            std::exp2(std::clamp((press.pixel.y - pointer.pixel.y) / pixelsPerPullDoubling, -6.0, 6.0));
        if (factor == 1)
            return DragStep{[](Scene&) {}};
        std::vector<Light> lights;
        QString readout;
        for (const auto& [light, focus] : starts) {
            const dvec3 towards = (light.position - focus.target) / focus.distance;
            double reach = factor * focus.distance;
            if (const double step = lengthStep(context, light.position, pointer); pointer.snaps)
                reach = std::max(roundedToStep(reach, step), step);
            if (reach > focus.distance && light.shadows)
                reach = std::max(focus.distance,
                                 roomTowards(context.surfaces, focus.target, towards, 0.9 * focus.distance, reach));
            lights.push_back(withLuxHeld(light, context.scene, focus.distance, reach));
            lights.back().position = withoutNoise(focus.target + reach * towards);
            context.remember(light, focus.target, reach);
            readout = lengthText(reach) + ", lux held";
        }
        return DragStep{replacing(std::move(lights)), readout};
    };
}

DragRule mountingRule(const ToolContext& context, const Pointer& /*press*/)
{
    return [=, light = *context.activeLight()](const Pointer& pointer) -> std::optional<DragStep> {
        std::optional<Pick> hit = context.surfaceAt(pointer.pixel);
        if (!hit)
            return {};
        // A plan shows the floor, and means the ceiling over it.
        if (const std::optional<Pick> ceiling =
                isPlan(context.camera)
                    ? context.surfaces.meet({atHeight(onPlan(hit->position), context.camera.cut->y), {0, 1, 0}})
                    : std::nullopt)
            hit = ceiling;
        if (pointer.snaps)
            hit->position = snappedOnPlane(hit->position, hit->faceNormal, lengthStep(context, hit->position, pointer));
        const Light mounted = mountedOn(light, *hit);
        return DragStep{replacing({mounted}), "height " + lengthText(mounted.position.y)};
    };
}

} // namespace

const std::vector<Intent>& intents()
{
    static const std::vector<Intent> all{
        {"Aim Here", "aim", "A", "Click or drag on a surface to aim the selected lights at it.",
         [](const ToolContext& context, const Pointer&) { return aimingRule(context, dvec2(0)); }},
        {"Light Head-On", "head-on", "N", "Click or drag on a surface to light it squarely.",
         swingingRule<towardsHeadOn>},
        {"Highlight Here", "highlight", "H", "Click or drag where the highlight should be.",
         swingingRule<towardsHighlight>},
        {"Rim-Light Edge", "rim-light", "K", "Click or drag near an edge to light it from behind.",
         swingingRule<towardsRim, edgeNear>},
        {"Drag Shadow", "shadow", "D", "Drag a shadow, or a point of an object, to where its shadow should fall.",
         shadowRule},
        {"Pull Nearer or Further", "pull", "P", "Drag down for nearer and up for further. The target keeps its lux.",
         pullingRule, false, Qt::SizeVerCursor},
        {"Place on Surface", "mount", "M", "Click a ceiling or wall to put the light on it.", mountingRule, false},
    };
    return all;
}

QString IntentTool::hint(const ToolContext& context, const Pointer& pointer) const
{
    const Light* light = context.activeLight();
    if (!light || (!traitsOf(*light).hasPosition && !m_intent.takesSuns))
        return {};
    const Light* other = lightAt(context, pointer.pixel);
    return other && !context.isSelected(other->id) ? QString() : m_intent.hint;
}

std::unique_ptr<Drag> IntentTool::press(const ToolContext& context, const Pointer& pointer)
{
    if (hint(context, pointer).isEmpty())
        return {};
    auto drag = std::make_unique<EditDrag>(context, m_intent.name, m_intent.grab(context, pointer));
    drag->move(pointer);
    return drag;
}

QString IntentTool::advice() const
{
    return QString("%1: select a light%2. %3")
        .arg(m_intent.name, m_intent.takesSuns ? "" : " other than a sun", m_intent.hint);
}

} // namespace lampwright
