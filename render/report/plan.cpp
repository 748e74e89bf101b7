#include "render/report/plan.h"

#include "render/lights/traits.h"
#include "render/rays/parallel.h"
#include "render/scene/joints.h"

namespace lampwright {
namespace {

struct PlanEdge {
    dvec3 from;
    dvec3 to;
};

/// Whether two triangles meet at a crease, or fold back as seen from above. Their winding does not matter.
bool isDrawnEdge(const PlanEdge& edge, const dvec3& first, const dvec3& second)
{
    const dvec3 a = normalize(cross(edge.to - edge.from, first - edge.from));
    const dvec3 b = normalize(cross(second - edge.from, edge.to - edge.from));
    constexpr double cosineOfCrease = 0.8;
    constexpr double upright = 1e-4;
    return dot(a, b) < cosineOfCrease || (a.y > upright) != (b.y > upright) || (a.y < -upright) != (b.y < -upright);
}

void collectEdges(const Part& part, const Joints& joints, double cutHeight, std::vector<PlanEdge>& edges,
                  std::vector<PlanLine>& cut)
{
    std::vector<dvec3> points;
    for (const vec3& position : part.mesh->positions)
        points.emplace_back(part.transform * dvec4(position, 1));
    const auto isBelow = [&](const dvec3& point) { return point.y <= cutHeight; };
    const auto crossing = [&](const dvec3& a, const dvec3& b) { return mix(a, b, (cutHeight - a.y) / (b.y - a.y)); };

    for (const glm::uvec3& triangle : part.mesh->triangles) {
        for (int i = 0; i < 3; ++i) {
            const dvec3& lone = points[triangle[i]];
            const dvec3& a = points[triangle[(i + 1) % 3]];
            const dvec3& b = points[triangle[(i + 2) % 3]];
            if (isBelow(lone) != isBelow(a) && isBelow(lone) != isBelow(b))
                cut.push_back({onPlan(crossing(lone, a)), onPlan(crossing(lone, b))});
        }
    }
    const auto opposite = [&](const Joints::Edge& side) {
        const glm::uvec3& triangle = part.mesh->triangles[side.triangle];
        const std::vector<unsigned>& welded = joints.welded;
        return points[welded[triangle.x] + welded[triangle.y] + welded[triangle.z] - side.from - side.to];
    };
    joints.forEachSeam([&](std::span<const Joints::Edge> seam) {
        const auto [first, second] = std::minmax(seam[0].from, seam[0].to);
        const PlanEdge edge{points[first], points[second]};
        if ((!isBelow(edge.from) && !isBelow(edge.to)) ||
            (seam.size() == 2 && !isDrawnEdge(edge, opposite(seam[0]), opposite(seam[1]))))
            return;
        edges.push_back({isBelow(edge.from) ? edge.from : crossing(edge.from, edge.to),
                         isBelow(edge.to) ? edge.to : crossing(edge.from, edge.to)});
    });
}

/// The stretches of an edge that nothing below the cut hides.
std::vector<PlanLine> visibleStretches(const RayScene& geometry, const PlanEdge& edge, double cutHeight, double grain)
{
    const dvec2 run = onPlan(edge.to) - onPlan(edge.from);
    if (length(run) < 1e-3 * grain)
        return {};
    // A ray from the edge itself would graze its own faces, so look just to either side of it.
    const dvec3 aside = 0.3 * grain * normalize(dvec3(-run.y, 0, run.x));
    const auto isOpen = [&](const dvec3& point) {
        const dvec3 start = point + dvec3(0, grain, 0);
        const Segment up{vec3(start - geometry.origin()), {0, 1, 0}, static_cast<float>(cutHeight - start.y)};
        return up.length <= 0 || !geometry.intersect(up, Sight::Light);
    };
    const int steps = static_cast<int>(std::ceil(length(run) / (2 * grain)));
    const auto along = [&](double step) { return mix(edge.from, edge.to, step / steps); };
    std::vector<PlanLine> stretches;
    bool wasVisible = false;
    for (int step = 0; step < steps; ++step) {
        const bool isVisible = isOpen(along(step + 0.5) + aside) || isOpen(along(step + 0.5) - aside);
        if (isVisible && !wasVisible)
            stretches.push_back({onPlan(along(step)), {}});
        if (isVisible)
            stretches.back().to = onPlan(along(step + 1));
        wasVisible = isVisible;
    }
    return stretches;
}

/// Which grains of the paper are already inked.
class InkedGrains {
public:
    InkedGrains(const PlanWindow& window, double grain)
        : m_window(window),
          m_grain(grain),
          m_size(ivec2((window.max - window.min) / grain) + 1),
          m_inked(static_cast<size_t>(m_size.x) * m_size.y)
    {
    }

    /// The lines that add ink, within the window.
    std::vector<PlanLine> draw(std::vector<PlanLine> lines)
    {
        std::ranges::stable_sort(lines, std::greater(),
                                 [](const PlanLine& line) { return dot(line.to - line.from, line.to - line.from); });
        std::vector<PlanLine> drawn;
        for (const PlanLine& line : lines) {
            const std::optional<dvec2> inside = m_window.clip(line);
            if (!inside)
                continue;
            const PlanLine part{mix(line.from, line.to, inside->x), mix(line.from, line.to, inside->y)};
            if (addsInk(part))
                drawn.push_back(part);
        }
        return drawn;
    }

private:
    bool addsInk(const PlanLine& line)
    {
        const int steps = 1 + static_cast<int>(distance(line.from, line.to) / m_grain);
        bool adds = false;
        for (int step = 0; step < steps; ++step) {
            const dvec2 point = mix(line.from, line.to, (step + 0.5) / steps);
            const ivec2 cell = clamp(ivec2((point - m_window.min) / m_grain), ivec2(0), m_size - 1);
            auto isInked = m_inked[static_cast<size_t>(cell.y) * m_size.x + cell.x];
            adds = adds || !isInked;
            isInked = true;
        }
        return adds;
    }

    PlanWindow m_window;
    double m_grain;
    ivec2 m_size;
    std::vector<bool> m_inked;
};

} // namespace

std::optional<dvec2> PlanWindow::clip(const PlanLine& line) const
{
    dvec2 inside(0, 1);
    for (int axis = 0; axis < 2; ++axis) {
        const double run = line.to[axis] - line.from[axis];
        const dvec2 reach = dvec2(min[axis], max[axis]) - line.from[axis];
        if (run != 0)
            inside = {std::max(inside.x, std::min(reach.x / run, reach.y / run)),
                      std::min(inside.y, std::max(reach.x / run, reach.y / run))};
        else if (reach.x > 0 || reach.y < 0)
            return {};
    }
    return inside.x < inside.y ? std::optional(inside) : std::nullopt;
}

double cutHeightBetween(double floor, double ceiling)
{
    return floor + std::min(1.2, 0.6 * (ceiling - floor));
}

double usualCutHeight(const RayScene& geometry, const std::vector<Light>& lights)
{
    std::vector<dvec3> places;
    for (const Light& light : lights)
        if (traitsOf(light).hasPosition)
            places.push_back(light.position - dvec3(0, 0.05, 0)); // Clear of a ceiling that it is flush with.
    constexpr double leastRoomHeight = 2;
    if (places.empty() && geometry.bounds().size().y >= leastRoomHeight)
        places.push_back(geometry.bounds().centre());

    const auto heightOfSurface = [&](const dvec3& place, float way) -> std::optional<double> {
        const Hit hit = geometry.intersect({vec3(place - geometry.origin()), {0, way, 0}}, Sight::Light);
        return hit ? std::optional(place.y + way * hit.distance) : std::nullopt;
    };
    std::vector<double> roofs;
    double floor = infinity;
    for (const dvec3& place : places) {
        if (const std::optional<double> roof = heightOfSurface(place, 1)) {
            roofs.push_back(*roof);
            floor = std::min(floor, heightOfSurface(place, -1).value_or(place.y));
        }
    }
    if (roofs.empty() || 2 * roofs.size() < places.size())
        return infinity;
    std::ranges::sort(roofs);
    return cutHeightBetween(floor, roofs[roofs.size() / 2]);
}

Plan planOf(const RayScene& geometry, const PlanWindow& window, double cutHeight, double grain,
            const Progress& progress)
{
    std::vector<PlanEdge> edges;
    std::vector<PlanLine> cut;
    std::map<const Mesh*, Joints> joints;
    for (const Part& part : geometry.parts()) {
        progress.report(0);
        if (!part.bounds().meets({atHeight(window.min, window.floor), atHeight(window.max, cutHeight)}))
            continue;
        collectEdges(part, joints.try_emplace(part.mesh.get(), *part.mesh).first->second, cutHeight, edges, cut);
    }

    std::vector<std::vector<PlanLine>> stretches(edges.size());
    tbb::parallel_for(size_t{0}, edges.size(), [&](size_t i) {
        if (progress.stop.stop_requested())
            throw Cancelled();
        const auto& [from, to] = edges[i];
        if (const std::optional<dvec2> inside = window.clip({onPlan(from), onPlan(to)}))
            stretches[i] =
                visibleStretches(geometry, {mix(from, to, inside->x), mix(from, to, inside->y)}, cutHeight, grain);
    });
    std::vector<PlanLine> seen;
    for (const std::vector<PlanLine>& lines : stretches)
        seen.insert(seen.end(), lines.begin(), lines.end());

    InkedGrains paper(window, grain);
    return {paper.draw(std::move(cut)), paper.draw(std::move(seen))};
}

} // namespace lampwright
