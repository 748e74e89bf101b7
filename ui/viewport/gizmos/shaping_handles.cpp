#include "render/design/aiming.h"
#include "render/lights/traits.h"
#include "render/scene/bearing.h"
#include "render/scene/rounding.h"
#include "render/scene/words.h"
#include "ui/theme.h"
#include "ui/viewport/gizmos/handle.h"
#include "ui/viewport/overlay/symbols.h"
#include "ui/viewport/picking.h"

namespace lampwright {
namespace {

/// Makes an edit from a spot and the half angle in degrees that the pointer is at.
using RimEdit = std::function<DragStep(const Light& spot, double angle, bool snaps)>;

/// An edit that changes every selected light that has a cone.
Document::Edit forSelectedSpots(const ToolContext& context, const std::function<void(Light&)>& change)
{
    std::vector<Light> lights = context.selectedLights();
    for (Light& light : lights)
        if (traitsOf(light).hasCone)
            change(light);
    return replacing(std::move(lights));
}

Handle targetHandle(const ToolContext& context, const dvec3& target)
{
    return {"Aim",
            "Drag the target over the surfaces to aim the light.",
            Handle::Look::Target,
            {target},
            theme::accent,
            [=](const Pointer& press) {
                return aimingRule(context, context.projection.pixelOf(target).value_or(press.pixel) - press.pixel);
            }};
}

/// A picture goes round and round with a sideways drag, starting the way that its symbol is pulled.
Handle turningHandle(const ToolContext& context, const Light& sky, const LightFocus& focus)
{
    constexpr double degreesPerPixel = 0.3;
    const dvec3 place = context.placeOf(sky);
    const double sense = dot(cross(place - focus.target, {0, 1, 0}), context.projection.aim.across) < 0 ? -1 : 1;
    const auto grab = [=](const Pointer& press) -> DragRule {
        return [=](const Pointer& pointer) {
            Light turned = sky;
            const double north = sky.north + sense * degreesPerPixel * (pointer.pixel.x - press.pixel.x);
            turned.north = roundedToStep(std::remainder(north, 360), pointer.snaps ? 5 : 0.1);
            return DragStep{replacing({turned}), QString("%L1°").arg(turned.north)};
        };
    };
    return {"Turn the sky",    "Drag sideways to turn the picture. Ctrl snaps to 5°.",
            Handle::Look::Hub, {place},
            theme::text,       grab};
}

/// The sun's symbol slides over a sphere round its target, and stays on the half where it was.
Handle sunHandle(const ToolContext& context, const Light& sun, const LightFocus& focus)
{
    const dvec3 place = context.placeOf(sun);
    const auto grab = [=](const Pointer& press) -> DragRule {
        const dvec2 shown = context.projection.pixelOf(place).value_or(press.pixel);
        const bool isBeyond = dot(place - focus.target, context.projection.rayThrough(shown).direction) > 0;
        return [=](const Pointer& pointer) {
            const Ray ray = context.projection.rayThrough(pointer.pixel + shown - press.pixel);
            const dvec3 aside = ray.at(dot(focus.target - ray.origin, ray.direction)) - focus.target;
            const double depth = std::sqrt(std::max(0.0, focus.distance * focus.distance - dot(aside, aside)));
            dvec3 towards = normalize(aside + (isBeyond ? depth : -depth) * ray.direction);
            if (pointer.snaps) {
                const Bearing bearing = bearingOf(towards);
                towards = vectorOf({roundedToStep(bearing.azimuth, 5), roundedToStep(bearing.elevation, 5)});
            }
            Light moved = sun;
            aimAlong(moved, -towards);
            return DragStep{replacing({moved}), slopeText(directionOf(moved))};
        };
    };
    return {"Move the sun",    "Drag the sun across the sky. Ctrl snaps to 5°.",
            Handle::Look::Hub, {place},
            theme::text,       grab};
}

Handle rimHandle(const ToolContext& context, const Light& spot, double angle, double reach, Handle handle,
                 const RimEdit& edit)
{
    const Aim aim = aimOf(spot.direction, spot.across);
    handle.path = rimPath(spot.position, aim, angle, reach);
    handle.grab = [=, rim = handle.path](const Pointer& press) -> DragRule {
        // The grabbed point runs along its meridian, from the axis out to 90°.
        const dvec3 grabbed = rim[std::lround(nearestOnPath(context.projection, rim, press.pixel).index)];
        const dvec3 outwards = aimOf(aim.direction, grabbed - spot.position).across;
        Path meridian;
        for (int degrees = 0; degrees <= 90; ++degrees) {
            const double tilt = glm::radians(static_cast<double>(degrees));
            meridian.push_back(spot.position + reach * (std::cos(tilt) * aim.direction + std::sin(tilt) * outwards));
        }
        const dvec2 offset = context.projection.pixelOf(grabbed).value_or(press.pixel) - press.pixel;
        return [=](const Pointer& pointer) -> std::optional<DragStep> {
            const PathPoint nearest = nearestOnPath(context.projection, meridian, pointer.pixel + offset);
            return nearest.distance < infinity ? std::optional(edit(spot, nearest.index, pointer.snaps)) : std::nullopt;
        };
    };
    return handle;
}

void addRimHandles(std::vector<Handle>& handles, const ToolContext& context, const Light& spot, double reach)
{
    const auto setCone = [context](const Light& /*spot*/, double angle, bool snaps) {
        const double cone = std::max(roundedToStep(angle, snaps ? 5 : 0.1), snaps ? 5 : 0.5);
        return DragStep{forSelectedSpots(context, [&](Light& light) { light.cone = cone; }),
                        QString("%L1° half, %L2° full").arg(cone, 0, 'f', 1).arg(2 * cone, 0, 'f', 1)};
    };
    const auto setSoftness = [context](const Light& active, double angle, bool snaps) {
        const double softness = std::clamp(roundedToStep(1 - angle / active.cone, snaps ? 0.1 : 0.01), 0.0, 1.0);
        return DragStep{forSelectedSpots(context, [&](Light& light) { light.softness = softness; }),
                        QString("softness %L1").arg(softness, 0, 'f', 2)};
    };
    handles.push_back(rimHandle(context, spot, spot.cone, reach,
                                {.name = "Change cone",
                                 .hint = "Drag the rim to widen or narrow the cone. Ctrl snaps to 5°.",
                                 .color = theme::accent},
                                setCone));
    if (spot.softness > 0 && spot.softness < 1)
        handles.push_back(rimHandle(context, spot, spot.cone * (1 - spot.softness), reach,
                                    {.name = "Change softness",
                                     .hint = "Drag to set where the soft edge starts.",
                                     .color = faded(theme::accent, 0.4)},
                                    setSoftness));
}

} // namespace

DragRule aimingRule(const ToolContext& context, const dvec2& offset)
{
    std::vector<Light> lights = context.selectedLights();
    std::vector<dvec3> places;
    places.reserve(lights.size());
    for (const Light& light : lights)
        places.push_back(context.placeOf(light));
    return [=, start = context.focusOf(lights.back()).target](const Pointer& pointer) mutable {
        const std::optional<Pick> hit = context.surfaceAt(pointer.pixel + offset);
        dvec3 target = hit ? hit->position : context.pointBeside(start, pointer.pixel + offset);
        if (pointer.snaps)
            target = snappedOnPlane(target, hit ? hit->faceNormal : dvec3(0), lengthStep(context, start, pointer));
        for (size_t i = 0; i < lights.size(); ++i) {
            aimAlong(lights[i], target - places[i]);
            context.moveSubject(lights[i], target, hit ? hit->object : 0);
            if (target != places[i])
                context.remember(lights[i], target, distance(target, places[i]));
        }
        const Light& active = lights.back();
        const QString slope = slopeText(!traitsOf(active).hasAim ? target - active.position : directionOf(active));
        return DragStep{replacing(lights), !traitsOf(active).hasPosition
                                               ? slope
                                               : lengthText(distance(target, places.back())) + ", " + slope};
    };
}

std::vector<Handle> shapingHandles(const ToolContext& context)
{
    if (std::vector<Handle> corners = stripHandles(context); !corners.empty())
        return corners;
    std::vector<Handle> handles = sizeHandles(context);
    std::ranges::move(studioHandles(context), std::back_inserter(handles));
    const std::vector<Id>& selection = context.document.selection();
    const Light* light = findById(context.scene.lights, selection.empty() ? 0 : selection.back());
    if (!light || !traitsOf(*light).hasAim)
        return handles;

    const LightFocus focus = context.focusOf(*light);
    if (traitsOf(*light).hasCone)
        addRimHandles(handles, context, *light, focus.distance);
    handles.push_back(targetHandle(context, focus.target));
    if (!traitsOf(*light).hasPosition)
        handles.push_back((isImageSky(*light) ? turningHandle : sunHandle)(context, *light, focus));
    return handles;
}

} // namespace lampwright
