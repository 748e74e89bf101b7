#include "ui/rooms/plan_snap.h"

#include "render/design/room_finding.h"
#include "render/scene/rounding.h"
#include "ui/viewport/gizmos/handle.h"
#include "ui/viewport/picking.h"
#include "ui/viewport/plan.h"

namespace lampwright {
namespace {

/// Where the corners of a room next door would lie: a wall's thickness away from one wall, or from both.
std::vector<dvec2> neighbourCorners(const ToolContext& context)
{
    std::vector<dvec2> corners;
    for (const Room& room : context.scene.rooms) {
        if (!context.isOnStorey(room.floor))
            continue;
        const Polygon outer = widened(room.outline, room.thickness);
        const std::vector<Side> walls = sidesOf(room.outline);
        for (size_t i = 0; i < walls.size(); ++i) {
            const Side& before = walls[(i + walls.size() - 1) % walls.size()];
            if (dot(walls[i].along, before.inwards) < 0) {
                corners.push_back(outer[i]);
                continue;
            }
            for (const Side& wall : {before, walls[i]})
                corners.push_back(room.outline[i] - room.thickness * wall.inwards);
        }
    }
    return corners;
}

} // namespace

std::optional<PlanSnap> snapOnPlan(const ToolContext& context, const Pointer& pointer, const Polygon& drawn)
{
    const std::optional<dvec3> hit = planeCrossing(context.projection.rayThrough(pointer.pixel),
                                                   {0, floorLevelOf(context.scene, context.camera), 0}, {0, 1, 0});
    if (!hit)
        return {};
    const dvec2 free = onPlan(*hit);
    const double step = planStep(context, *hit, pointer);
    const double reach = pointer.control ? 0 : pointReach * context.pixelSizeAt(*hit);
    std::vector<dvec2> anchors = drawn;
    std::ranges::copy(neighbourCorners(context), std::back_inserter(anchors));
    const auto nearest =
        std::ranges::min_element(anchors, {}, [&](const dvec2& anchor) { return distance(anchor, free); });
    if (nearest != anchors.end() && distance(*nearest, free) < reach)
        return PlanSnap{withoutNoise(*nearest), {}, true};

    if (const std::optional<dvec2> traced = planCornerNear(context.scene, free, reach))
        return PlanSnap{withoutNoise(*traced), {}, true};

    // Once there is a wall, the axes are its own.
    const dvec2 axis = drawn.size() > 1 ? normalize(drawn[1] - drawn[0]) : dvec2(1, 0);
    const dvec2 origin = drawn.empty() ? dvec2(0) : drawn.back();
    PlanSnap snap{origin};
    for (const dvec2& way : {axis, quarterTurned(axis)}) {
        const double along = dot(free - origin, way);
        if (!drawn.empty() && !pointer.control && std::abs(along) < std::max(reach, 0.07 * distance(free, origin)))
            continue;
        const auto gapTo = [&](const dvec2& anchor) {
            return std::abs(dot(anchor - free, way)) + 1e-4 * distance(anchor, free);
        };
        const auto inLine = std::ranges::min_element(anchors, {}, gapTo);
        const bool isInLine = inLine != anchors.end() && gapTo(*inLine) < 0.7 * reach;
        snap.point += way * (isInLine ? dot(*inLine - origin, way) : roundedToStep(along, step));
        if (isInLine)
            snap.guides.push_back(*inLine);
    }
    snap.point = withoutNoise(snap.point);
    return snap;
}

} // namespace lampwright
