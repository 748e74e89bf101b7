#include "render/scene/rounding.h"
#include "render/scene/words.h"
#include "ui/theme.h"
#include "ui/viewport/gizmos/handle.h"
#include "ui/viewport/gizmos/selected_items.h"
#include "ui/viewport/overlay/axis_indicator.h"
#include "ui/viewport/picking.h"

#include <glm/ext.hpp>

namespace lampwright {
namespace {

constexpr double gizmoRadius = 84; // Pixels.
constexpr double rotationSnapDegrees = 15;

/// What all the handles of one gizmo share.
struct Gizmo {
    Gizmo(const ToolContext& toolContext, bool withSuns)
        : context(toolContext),
          items(std::make_shared<SelectedItems>(context, withSuns)),
          pivot(items->pivot()),
          radius(gizmoRadius * context.pixelSizeAt(pivot)),
          toEye(context.towardsEye(pivot))
    {
    }

    bool isShown() const { return items->count() > 0 && context.projection.pixelOf(pivot); }
    /// An axis that points at the camera, or a plane seen on edge, cannot be dragged along.
    bool showsAxis(const dvec3& axis) const { return std::abs(dot(axis, toEye)) < 0.985; }
    bool showsPlane(const dvec3& normal) const { return std::abs(dot(normal, toEye)) > 0.22; }

    std::optional<dvec3> onPlane(const dvec3& normal, const dvec2& pixel) const
    {
        return planeCrossing(context.projection.rayThrough(pixel), pivot, normal, context.projection.orthographic);
    }

    ToolContext context;
    std::shared_ptr<const SelectedItems> items;
    dvec3 pivot;
    double radius; ///< Metres.
    dvec3 toEye;
};

/// `pointAt` gives the point of the handle's axis or plane under a pixel.
Handle moveHandle(const Gizmo& gizmo, Handle handle, const std::function<std::optional<dvec3>(const dvec2&)>& pointAt,
                  const glm::bvec3& free)
{
    handle.hint = handle.name + ". Ctrl snaps.";
    handle.grab = [=](const Pointer& press) -> DragRule {
        return [=, start = pointAt(press.pixel)](const Pointer& pointer) -> std::optional<DragStep> {
            const std::optional<dvec3> point = pointAt(pointer.pixel);
            if (!start || !point)
                return {};
            const double step = lengthStep(gizmo.context, gizmo.pivot, pointer);
            const dvec3& from = gizmo.items->reference();
            dvec3 to = from;
            for (int axis = 0; axis < 3; ++axis) {
                const double travel = (*point - *start)[axis];
                if (free[axis])
                    to[axis] = pointer.snaps ? roundedToStep(from[axis] + travel, step)
                                             : from[axis] + roundedToStep(travel, step);
            }
            const QString readout = QString("X %L1   Y %L2   Z %L3   ·   moved %4")
                                        .arg(to.x, 0, 'f', 2)
                                        .arg(to.y, 0, 'f', 2)
                                        .arg(to.z, 0, 'f', 2)
                                        .arg(lengthText(distance(from, to)));
            return DragStep{gizmo.items->movedTo(to), readout, {gizmo.pivot, gizmo.pivot + to - from}};
        };
    };
    return handle;
}

DragRule rotationRule(const Gizmo& gizmo, const dvec3& axis, const Path& ring, const Pointer& press)
{
    const Projection& projection = gizmo.context.projection;
    const double index = nearestOnPath(projection, ring, press.pixel).index;
    const dvec3 spoke = ring[std::lround(index)] - gizmo.pivot;
    // A ring that faces the camera turns with the pointer. One seen nearly on edge rolls like a wheel.
    const auto angleAt = [=](const dvec2& pixel) -> std::optional<double> {
        if (std::abs(dot(axis, gizmo.toEye)) < 0.35) {
            const dvec3 rolling = cross(axis, gizmo.toEye);
            return dot(pixel, normalize(dvec2(dot(rolling, projection.aim.across), -dot(rolling, projection.aim.up)))) /
                   gizmoRadius;
        }
        const std::optional<dvec3> point = gizmo.onPlane(axis, pixel);
        if (!point)
            return {};
        return std::atan2(dot(cross(spoke, *point - gizmo.pivot), axis), dot(spoke, *point - gizmo.pivot));
    };
    return [=, start = angleAt(press.pixel), total = 0.0](const Pointer& pointer) mutable -> std::optional<DragStep> {
        const std::optional<double> angle = angleAt(pointer.pixel);
        if (!start || !angle)
            return {};
        total += std::remainder(*angle - *start - total, 2 * pi);
        const double degrees = roundedToStep(glm::degrees(total), pointer.snaps ? rotationSnapDegrees : 0.1);
        const double turn = glm::radians(degrees);
        Path sector = arcPath(gizmo.pivot, 0.8 * spoke, 0.8 * cross(axis, spoke), std::fmod(turn, 2 * pi));
        sector.insert(sector.begin(), gizmo.pivot);
        sector.push_back(gizmo.pivot);
        return DragStep{gizmo.items->rotated(angleAxis(turn, axis)), QString("%L1°").arg(degrees, 0, 'f', 1), sector};
    };
}

Handle rotateHandle(const Gizmo& gizmo, const QString& name, const dvec3& axis, const QColor& color, double radius)
{
    // Only the half towards the camera is drawn, as if on a ball, unless all of the ring faces it.
    const bool isFaceOn = !gizmo.showsAxis(axis);
    const dvec3 first = radius * (isFaceOn ? aimOf(axis).across : normalize(cross(gizmo.toEye, axis)));
    const Path ring = arcPath(gizmo.pivot, first, cross(axis, first), isFaceOn ? 2 * pi : pi);
    return {name, name + ". Ctrl snaps to 15°.", Handle::Look::Line, ring, color, [=](const Pointer& press) {
                return rotationRule(gizmo, axis, ring, press);
            }};
}

/// `factorAt` gives the factor for a press and a later pixel.
Handle scaleHandle(const Gizmo& gizmo, Handle handle, const glm::bvec3& axes,
                   const std::function<std::optional<double>(const dvec2&, const dvec2&)>& factorAt)
{
    handle.hint = handle.name + ". Ctrl snaps to tenths.";
    handle.grab = [=](const Pointer& press) -> DragRule {
        return [=](const Pointer& pointer) -> std::optional<DragStep> {
            const std::optional<double> wanted = factorAt(press.pixel, pointer.pixel);
            if (!wanted)
                return {};
            const double factor =
                std::max(roundedToStep(*wanted, pointer.snaps ? 0.1 : 0.001), pointer.snaps ? 0.1 : 0.01);
            return DragStep{gizmo.items->scaled(mix(dvec3(1), dvec3(factor), axes)),
                            QString("× %L1").arg(factor, 0, 'f', 2)};
        };
    };
    return handle;
}

} // namespace

std::vector<Handle> moveHandles(const ToolContext& context)
{
    const Gizmo gizmo(context, false);
    if (!gizmo.isShown())
        return {};
    const Projection& projection = context.projection;
    const dvec3& pivot = gizmo.pivot;
    const auto within = [&](const dvec3& normal) {
        return [=](const dvec2& pixel) { return gizmo.onPlane(normal, pixel); };
    };

    std::vector<Handle> handles;
    for (int i = 0; i < 3; ++i) {
        const dvec3 axis = axisVector(i);
        if (gizmo.showsPlane(axis)) {
            const dvec3 a = gizmo.radius * axisVector((i + 1) % 3);
            const dvec3 b = gizmo.radius * axisVector((i + 2) % 3);
            Path pad;
            for (const dvec2& corner : {dvec2(0), dvec2(1, 0), dvec2(1), dvec2(0, 1), dvec2(0)})
                pad.push_back(pivot + (0.32 + 0.19 * corner.x) * a + (0.32 + 0.19 * corner.y) * b);
            const QString plane = QString("XYZ").remove(i, 1);
            handles.push_back(moveHandle(gizmo, {"Move in " + plane, {}, Handle::Look::Pad, pad, axisColor(i)},
                                         within(axis), equal(axis, dvec3(0))));
        }
        if (gizmo.showsAxis(axis)) {
            const auto along = [=](const dvec2& pixel) -> std::optional<dvec3> {
                const std::optional<double> travel = distanceAlong(projection, pivot, axis, pixel);
                return travel ? std::optional(pivot + *travel * axis) : std::nullopt;
            };
            const Path arrow{pivot + 0.18 * gizmo.radius * axis, pivot + gizmo.radius * axis};
            handles.push_back(moveHandle(gizmo,
                                         {"Move along " + axisName(i), {}, Handle::Look::Arrow, arrow, axisColor(i)},
                                         along, equal(axis, dvec3(1))));
        }
    }
    const dvec3& sight = projection.aim.direction;
    handles.push_back(moveHandle(gizmo, {"Move", {}, Handle::Look::Hub, {pivot}, theme::text}, within(sight),
                                 lessThan(abs(sight), dvec3(1 - 1e-9))));
    return handles;
}

std::vector<Handle> rotateHandles(const ToolContext& context)
{
    const Gizmo gizmo(context, true);
    if (!gizmo.isShown() || !gizmo.items->canRotate())
        return {};
    std::vector<Handle> handles{
        rotateHandle(gizmo, "Rotate in the view", gizmo.toEye, faded(theme::text, 0.7), 1.05 * gizmo.radius)};
    for (int i = 0; i < 3; ++i)
        handles.push_back(
            rotateHandle(gizmo, "Rotate about " + axisName(i), axisVector(i), axisColor(i), 0.87 * gizmo.radius));
    return handles;
}

std::vector<Handle> scaleHandles(const ToolContext& context)
{
    const Gizmo gizmo(context, false);
    if (!gizmo.isShown() || !gizmo.items->canScale())
        return {};
    std::vector<Handle> handles;
    const Object* object = gizmo.items->soleObject();
    for (int i = 0; object && i < 3; ++i) {
        const dvec3 axis = glm::dquat(radians(object->rotation)) * axisVector(i);
        if (!gizmo.showsAxis(axis))
            continue;
        const Path lever{gizmo.pivot + 0.18 * gizmo.radius * axis, gizmo.pivot + 0.92 * gizmo.radius * axis};
        const auto ratio = [=](const dvec2& press, const dvec2& pixel) -> std::optional<double> {
            const std::optional<double> from = distanceAlong(gizmo.context.projection, gizmo.pivot, axis, press);
            const std::optional<double> to = distanceAlong(gizmo.context.projection, gizmo.pivot, axis, pixel);
            return from && to && *from > 0 ? std::optional(*to / *from) : std::nullopt;
        };
        handles.push_back(scaleHandle(gizmo,
                                      {"Scale along " + axisName(i), {}, Handle::Look::Lever, lever, axisColor(i)},
                                      equal(axisVector(i), dvec3(1)), ratio));
    }
    const auto doubling = [](const dvec2& press, const dvec2& pixel) {
        return std::exp2(dot(pixel - press, dvec2(1, -1)) / 120);
    };
    handles.push_back(
        scaleHandle(gizmo, {"Scale", {}, Handle::Look::Hub, {gizmo.pivot}, theme::text}, glm::bvec3(true), doubling));
    return handles;
}

} // namespace lampwright
