#include "render/design/fitting.h"

#include "render/scene/rounding.h"

namespace lampwright {
namespace {

constexpr dvec3 skywards{0, 1, 0};
constexpr double headroom = 1.9; // Metres. What is lower is furniture.

dvec3 levelDirection(double radians)
{
    return {std::cos(radians), 0, std::sin(radians)};
}

/// The rectangle round `point` that reaches as far as `reach(direction)` says each way.
template <typename Reach>
std::pair<dvec3, dvec2> rectangleRound(const dvec3& point, const Aim& aim, const Reach& reach)
{
    const dvec2 ahead(reach(aim.across), reach(aim.up));
    const dvec2 behind(reach(-aim.across), reach(-aim.up));
    const dvec2 shift = (ahead - behind) / 2.0;
    return {point + shift.x * aim.across + shift.y * aim.up, ahead + behind};
}

/// How far the surface stays flat in that direction.
double flatReach(const SurfaceFinder& surfaces, const Pick& surface, const dvec3& direction)
{
    const double limit = 2 * surfaces.bounds().radius();
    const double slack = std::min(1e-4 * limit, 0.002);
    const auto isOnFace = [&](double reach) {
        const dvec3 point = surface.position + reach * direction;
        const std::optional<Pick> hit = surfaces.meet({point + slack * surface.faceNormal, -surface.faceNormal});
        // Whatever stands on the face may be met instead of it.
        return hit && distance(hit->position, point) <= slack && dot(hit->faceNormal, surface.faceNormal) > 0.9999;
    };
    double inside = 0;
    double outside = slack;
    while (outside < limit && isOnFace(outside))
        inside = std::exchange(outside, 1.05 * outside + slack);
    for (int halving = 0; halving < 14; ++halving) {
        const double middle = (inside + outside) / 2;
        (isOnFace(middle) ? inside : outside) = middle;
    }
    return inside;
}

/// The lowest surface below and round the point, so that a desk is not taken for the floor.
std::optional<Pick> floorUnder(const SurfaceFinder& surfaces, const dvec3& point)
{
    std::optional<Pick> floor = surfaces.meet({point, -skywards});
    constexpr int probes = 8;
    for (int i = 0; i < probes && floor; ++i) {
        const dvec3 beside = point + 1.2 * levelDirection(2 * pi * i / probes);
        const std::optional<Pick> hit = surfaces.meet({beside, -skywards});
        if (hit && hit->position.y < floor->position.y - 0.01 && !surfaces.between(point, beside))
            floor = hit;
    }
    return floor;
}

std::optional<double> clearHeightAbove(const SurfaceFinder& surfaces, const dvec3& floor)
{
    const std::optional<Pick> hit = surfaces.meet({floor + headroom * skywards, skywards});
    return hit ? std::optional(hit->position.y - floor.y) : std::nullopt;
}

/// The direction that most of the walls round the point run along or across.
std::optional<dvec3> wallDirection(const SurfaceFinder& surfaces, const dvec3& point)
{
    constexpr int probes = 24;
    std::vector<double> angles;
    for (int i = 0; i < probes; ++i)
        if (const auto hit = surfaces.meet({point, levelDirection(2 * pi * i / probes)}))
            angles.push_back(std::remainder(std::atan2(hit->faceNormal.z, hit->faceNormal.x), pi / 2));
    if (angles.empty())
        return {};
    return levelDirection(std::ranges::max(angles, {}, [&](double angle) {
        return std::ranges::count_if(angles, [&](double other) { return std::abs(other - angle) < 1e-3; });
    }));
}

} // namespace

std::optional<RoomOutline> roomAt(const Scene& scene, const SurfaceFinder& surfaces, const Pick& surface)
{
    const std::optional<Pick> floor = floorUnder(surfaces, surface.position + 0.05 * surface.faceNormal);
    if (!floor || floor->faceNormal.y < 0.99)
        return {};
    const std::optional<double> height = clearHeightAbove(surfaces, floor->position);
    // Walls are sought high up, over furniture and doors.
    const auto highUp = [&](double part) { return floor->position + part * height.value_or(2.4) * skywards; };
    const Aim aim = aimOf(skywards, wallDirection(surfaces, highUp(0.88)).value_or(faceAimOf(scene, *floor).across));
    const auto [centre, size] = rectangleRound(floor->position, aim, [&](const dvec3& direction) {
        std::vector<double> reaches;
        for (const double part : {0.8, 0.88, 0.96})
            if (const std::optional<Pick> wall = surfaces.meet({highUp(part), direction}))
                reaches.push_back(distance(wall->position, highUp(part)));
        std::ranges::sort(reaches);
        return reaches.empty() ? flatReach(surfaces, *floor, direction) : reaches[(reaches.size() - 1) / 2];
    });
    if (std::min(size.x, size.y) < 0.1)
        return {};
    return RoomOutline{centre, aim.across, size, height};
}

Room roomFrom(const RoomOutline& found)
{
    Room room{.floor = roundedToStep(found.centre.y, 1e-4),
              .height = roundedToStep(found.height.value_or(3), 1e-4),
              .surfaces = false};
    room.name = "Room";
    const dvec2 axis = onPlan(found.across);
    for (const dvec2& corner : rectangleBetween(-found.size / 2.0, found.size / 2.0))
        room.outline.push_back(withoutNoise(onPlan(found.centre) + corner.x * axis + corner.y * quarterTurned(axis)));
    return room;
}

Meter workPlaneOf(const RoomOutline& room)
{
    constexpr double band = 0.5;
    const dvec3 centre(room.centre.x, roundedToStep(room.centre.y + workPlaneHeight, 1e-3), room.centre.z);
    Meter meter = tidyGrid(centre, aimOf(skywards, room.across), max(room.size - 2 * band, room.size / 2.0));
    meter.name = "Work plane";
    return meter;
}

Meter gridOnFace(const Scene& scene, const SurfaceFinder& surfaces, const Pick& surface, double pixel)
{
    const Aim aim = faceAimOf(scene, surface);
    const auto [centre, size] = rectangleRound(
        surface.position, aim, [&](const dvec3& direction) { return flatReach(surfaces, surface, direction); });
    return std::max(size.x, size.y) > 40 * pixel && std::min(size.x, size.y) > 4 * pixel
               ? tidyGrid(centre, aim, size)
               : tidyGrid(surface.position, aim, dvec2(roundedToDigits(60 * pixel, 1)));
}

Aim faceAimOf(const Scene& scene, const Pick& surface)
{
    const dvec3& normal = surface.faceNormal;
    if (std::abs(normal.y) < 0.999)
        return aimOf(normal, cross(skywards, normal));
    const Object* object = findById(scene.objects, surface.object);
    return aimOf(normal, object ? std::optional(dvec3(transformOf(*object)[0])) : std::nullopt);
}

Meter tidyGrid(const dvec3& centre, const Aim& aim, const dvec2& size)
{
    const double step = powerOfTenBelow(std::min(size.x, size.y) / 200);
    Meter meter;
    meter.name = "Grid";
    meter.position = withoutNoise(centre);
    // Rounding must not sink it into its surface.
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(aim.direction[axis]) < 1e-6)
            meter.position[axis] = roundedToStep(centre[axis], step);
    meter.direction = withoutNoise(aim.direction);
    if (distance(aim.across, aimOf(aim.direction).across) > 1e-6)
        meter.across = withoutNoise(aim.across);
    meter.size = {roundedToStep(size.x, step), roundedToStep(size.y, step)};
    return meter;
}

} // namespace lampwright
