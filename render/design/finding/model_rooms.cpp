#include "render/design/finding/model_rooms.h"

#include "render/design/finding/enclosures.h"
#include "render/design/finding/outlines.h"
#include "render/design/finding/room_names.h"
#include "render/scene/rounding.h"

namespace lampwright::finding {
namespace {

constexpr double headroom = 1.9; // Above most furniture, and under any ceiling.

std::optional<double> levelFrom(const SurfaceFinder& surfaces, const dvec3& point, double upwards)
{
    const std::optional<Pick> hit = surfaces.meet({point, {0, upwards, 0}});
    return hit ? std::optional(hit->position.y) : std::nullopt;
}

std::vector<dvec2> samplesIn(const Polygon& outline)
{
    constexpr int side = 9;
    const PlanFrame frame(outline);
    std::vector<dvec2> points{heartOf(outline)};
    for (int i = 0; i < side * side; ++i)
        if (const dvec2 point = frame.toPlan(frame.size * (dvec2(ivec2(i % side, i / side)) + 0.513) / double{side});
            depthIn(outline, point) > 0.05)
            points.push_back(point);
    return points;
}

/// Rising: what plumb lines from `start` meet within `bounds`.
std::vector<double> levelsMet(const SurfaceFinder& surfaces, const std::vector<dvec2>& points, double start,
                              const Stretch& bounds)
{
    std::vector<double> levels;
    for (const dvec2& point : points)
        if (const auto level = levelFrom(surfaces, atHeight(point, start), bounds.to > start ? 1 : -1);
            level && *level >= bounds.from && *level <= bounds.to)
            levels.push_back(*level);
    std::ranges::sort(levels);
    return levels;
}

/// How many of the rising levels are the same as this one.
double countAt(const std::vector<double>& levels, double level)
{
    return static_cast<double>(std::ranges::upper_bound(levels, level + 0.003) -
                               std::ranges::lower_bound(levels, level - 0.003));
}

/// The floor is looked for down to `drop` under the room's, and the ceiling up to `rise` above.
void fitLevels(Room& room, const SurfaceFinder& surfaces, double drop, double rise)
{
    const std::vector<dvec2> points = samplesIn(room.outline);
    const auto count = static_cast<double>(points.size());
    const double step = std::min(0.35, room.height / 3);
    double floor = room.floor;
    double ceiling = room.ceiling();

    // The lowest of some size, since furniture stands on it.
    const std::vector<double> below = levelsMet(surfaces, points, floor + step, {floor - drop, floor + step});
    const auto lowest = std::ranges::find_if(below, [&](double level) { return countAt(below, level) > count / 4; });
    if (lowest != below.end())
        floor = *lowest;

    const double start = floor + std::min(headroom, 0.8 * (ceiling - floor));
    const std::vector<double> above = levelsMet(surfaces, points, start, {start, ceiling + rise});
    if (static_cast<double>(above.size()) > count / 2) {
        const double commonest = std::ranges::max(above, {}, [&](double level) { return countAt(above, level); });
        // Under a slope, a level ceiling can only be a middling one.
        ceiling = countAt(above, commonest) > count / 4 ? commonest : above[above.size() / 2];
    }
    room.floor = roundedToStep(floor, 1e-4);
    room.height = std::clamp(roundedToStep(ceiling - room.floor, 1e-4), 0.1, 1000.0);
}

/// In metres from `centre`.
std::vector<Side> sectionOf(const std::vector<Part>& parts, const dvec3& centre, Effort& effort)
{
    constexpr double reach = 500;
    std::vector<Side> lines;
    std::vector<dvec3> placed;
    for (const Part& part : parts) {
        if (!part.bounds().meets({centre - dvec3(reach, 0, reach), centre + dvec3(reach, 0, reach)}))
            continue;
        effort.spend(part.mesh->triangles.size() / 4);
        placed.clear();
        for (const vec3& position : part.mesh->positions)
            placed.push_back(dvec3(part.transform * dvec4(position, 1)) - centre);
        for (const glm::uvec3& corners : part.mesh->triangles) {
            std::array<dvec2, 2> ends{};
            size_t count = 0;
            for (int i = 0; i < 3; ++i) {
                const dvec3& from = placed[corners[i]];
                const dvec3& to = placed[corners[(i + 1) % 3]];
                if ((from.y > 0) != (to.y > 0))
                    ends[count++] = onPlan(mix(from, to, from.y / (from.y - to.y)));
            }
            if (count == 2 && length(ends[0]) < reach && length(ends[1]) < reach)
                lines.push_back(lineBetween(ends[0], ends[1]));
        }
    }
    return lines;
}

std::optional<Polygon> outlineRound(const std::vector<Part>& parts, const dvec3& point, Effort& effort)
{
    Sheet sheet;
    sheet.lines[LineRole::Wall] = sectionOf(parts, point, effort);
    for (const Polygon& found : enclosuresOn(sheet, effort).outlines) {
        if (depthIn(found, dvec2(0)) < -slack)
            continue;
        Polygon outline = tidied(found);
        for (dvec2& corner : outline)
            corner += onPlan(point);
        return rounded(outline);
    }
    return {};
}

} // namespace

std::vector<Room> spacesOf(const Object& object)
{
    const dmat4 transform = transformOf(object);
    if (!object.model.model || normalize(dvec3(transform[1])).y < 1 - 1e-6)
        return {};
    std::vector<Room> rooms;
    for (const Space& space : object.model.model->spaces) {
        Room& room = rooms.emplace_back();
        room.name = space.name;
        room.use = useCalled(space.name);
        room.surfaces = false;
        room.floor = (transform * dvec4(0, space.floor, 0, 1)).y;
        room.height = std::clamp(space.height * transform[1].y, 0.1, 1000.0);
        for (const dvec2& corner : space.outline)
            room.outline.push_back(onPlan(transform * dvec4(atHeight(corner, 0), 1)));
        room.outline = rounded(thinned(room.outline, 0.002));
    }
    return rooms;
}

void fitToSurfaces(Room& space, const SurfaceFinder& surfaces)
{
    fitLevels(space, surfaces, 0.5, 2);
}

std::optional<Room> roomAmong(const std::vector<Object>& objects, const SurfaceFinder& surfaces, const dvec3& point,
                              const Progress& progress)
{
    constexpr double aboveDoors = 2.3;
    constexpr double aboveDesks = 1.3;
    const std::optional<double> floor = levelFrom(surfaces, point + dvec3(0, 0.01, 0), -1);
    if (!floor)
        return {};
    Room room;
    room.name = "Room";
    room.surfaces = false;
    room.floor = *floor;
    const std::optional<double> ceiling = levelFrom(surfaces, atHeight(onPlan(point), room.floor + aboveDesks), 1);
    room.height = ceiling.value_or(std::min(surfaces.bounds().max.y, room.floor + 10)) - room.floor;

    // Above the doors, a wall is whole and most furniture has ended.
    Effort effort(progress);
    const std::vector<Part> parts = partsOf(objects);
    for (const double height : {std::min(aboveDoors, room.height - 0.12), aboveDesks}) {
        const auto outline = outlineRound(parts, atHeight(onPlan(point), room.floor + height + 3e-4), effort);
        room.outline = outline.value_or(Polygon());
        if (room.height < 1 || shapeProblemOf(room))
            continue;
        fitLevels(room, surfaces, aboveDesks, ceiling ? 10 : 0);
        return room;
    }
    return {};
}

} // namespace lampwright::finding
