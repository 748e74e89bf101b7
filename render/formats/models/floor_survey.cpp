#include "render/formats/models/floor_survey.h"

#include "render/scene/polygon.h"

#include <numeric>

namespace lampwright {
namespace {

template <typename Visit>
void forEachTriangle(const std::vector<Part>& parts, const Visit& visit)
{
    std::vector<dvec3> placed;
    for (const Part& part : parts) {
        placed.clear();
        for (const vec3& position : part.mesh->positions)
            placed.emplace_back(part.transform * dvec4(position, 1));
        for (const glm::uvec3& corners : part.mesh->triangles)
            visit(std::array{placed[corners.x], placed[corners.y], placed[corners.z]});
    }
}

/// Along each axis, drops whatever lies beyond an empty stretch and has under 2% of the surface.
Box mainBounds(const std::vector<Part>& parts)
{
    constexpr int bins = 64;
    Box box = boundsOf(parts);
    const dvec3 step = max(box.size() / double(bins), 1e-30);
    std::array<std::array<double, bins + 1>, 3> changes{}; // In area from one bin to the next.
    double total = 0;
    forEachTriangle(parts, [&](const std::array<dvec3, 3>& t) {
        const double area = length(cross(t[1] - t[0], t[2] - t[0]));
        const glm::ivec3 low(clamp((min(min(t[0], t[1]), t[2]) - box.min) / step, 0.0, bins - 1.0));
        const glm::ivec3 high(clamp((max(max(t[0], t[1]), t[2]) - box.min) / step, 0.0, bins - 1.0));
        for (int axis = 0; axis < 3; ++axis) {
            const double share = area / (high[axis] - low[axis] + 1);
            changes[axis][low[axis]] += share;
            changes[axis][high[axis] + 1] -= share;
        }
        total += area;
    });
    const Box whole = box;
    for (int axis = 0; axis < 3; ++axis) {
        double area = 0;
        double before = 0;
        for (int bin = 0; bin < bins && total > 0; ++bin) {
            area += changes[axis][bin];
            before += area;
            if (area > 1e-9 * total)
                continue;
            if (before < 0.02 * total)
                box.min[axis] = whole.min[axis] + (bin + 1) * step[axis];
            else if (before > 0.98 * total)
                box.max[axis] = std::min(box.max[axis], whole.min[axis] + bin * step[axis]);
        }
    }
    box.max = max(box.max, box.min);
    return box;
}

} // namespace

FloorSurvey::FloorSurvey(const std::vector<Part>& parts)
    : m_bounds(parts.empty() ? Box() : mainBounds(parts)), m_cells(side * side)
{
    const dvec3 size = m_bounds.size();
    m_eyeLevel = m_bounds.min.y + 0.58 * size.y;
    if (size.y > 0 && std::min(size.x, size.z) > 0.8 * size.y && std::max(size.x, size.z) > 1.15 * size.y)
        forEachTriangle(parts, [&](const std::array<dvec3, 3>& triangle) { add(triangle); });
}

dvec2 FloorSurvey::toGrid(const dvec3& point) const
{
    const dvec3 part = (point - m_bounds.min) / m_bounds.size();
    return dvec2(part.x, part.z) * double(side);
}

dvec3 FloorSurvey::fromGrid(const dvec2& place, double height) const
{
    const dvec3 point = m_bounds.min + dvec3(place.x, 0, place.y) / double(side) * m_bounds.size();
    return {point.x, height, point.z};
}

const FloorSurvey::Cell* FloorSurvey::cellAt(const dvec2& place) const
{
    const bool isInside = place.x >= 0 && place.y >= 0 && place.x < side && place.y < side;
    return isInside ? &m_cells[static_cast<int>(place.y) * side + static_cast<int>(place.x)] : nullptr;
}

void FloorSurvey::add(const std::array<dvec3, 3>& triangle)
{
    const std::array flat{toGrid(triangle[0]), toGrid(triangle[1]), toGrid(triangle[2])};
    std::array<dvec2, 3> crossings{};
    size_t count = 0;
    for (size_t i = 0; i < 3; ++i) {
        const size_t next = (i + 1) % 3;
        if ((triangle[i].y < m_eyeLevel) != (triangle[next].y < m_eyeLevel))
            crossings[count++] =
                clamp(mix(flat[i], flat[next], (m_eyeLevel - triangle[i].y) / (triangle[next].y - triangle[i].y)), 0.0,
                      side - 0.5);
    }
    const int steps = count == 2 ? static_cast<int>(3 * distance(crossings[0], crossings[1])) + 1 : -1;
    for (int i = 0; i <= steps; ++i) {
        const ivec2 cell(mix(crossings[0], crossings[1], double(i) / steps));
        m_cells[cell.y * side + cell.x].isBlocked = true;
    }

    const ivec2 first(clamp(ceil(min(min(flat[0], flat[1]), flat[2]) - 0.5), 0.0, double(side)));
    const ivec2 last(clamp(floor(max(max(flat[0], flat[1]), flat[2]) - 0.5), -1.0, side - 1.0));
    const double area = crossOf(flat[1] - flat[0], flat[2] - flat[0]);
    for (int row = first.y; row <= last.y && area != 0; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            const dvec2 offset = dvec2(column, row) + 0.5 - flat[0];
            const double u = crossOf(offset, flat[2] - flat[0]) / area;
            const double v = crossOf(flat[1] - flat[0], offset) / area;
            if (u < -1e-9 || v < -1e-9 || u + v > 1 + 1e-9)
                continue;
            const double height = (1 - u - v) * triangle[0].y + u * triangle[1].y + v * triangle[2].y;
            Cell& cell = m_cells[row * side + column];
            if (height < m_eyeLevel)
                cell.floor = std::max(cell.floor, height);
            else
                cell.ceiling = std::min(cell.ceiling, height);
        }
    }
}

bool FloorSurvey::isRoom() const
{
    const double low = m_bounds.min.y + 0.2 * m_bounds.size().y;
    const auto floors =
        std::ranges::count_if(m_cells, [&](const Cell& cell) { return cell.floor > -infinity && cell.floor < low; });
    return floors > side * side / 3 && std::ranges::count_if(m_cells, &Cell::isBlocked) > 3 * side / 2;
}

bool FloorSurvey::isRoofed() const
{
    const auto floors =
        std::ranges::count_if(m_cells, [](const Cell& cell) { return !cell.isBlocked && cell.floor > -infinity; });
    return 2 * std::ranges::count_if(m_cells, &Cell::isIndoors) > floors;
}

double FloorSurvey::sightLength(const dvec2& from, double angle) const
{
    const dvec3 size = m_bounds.size();
    const double stride = std::min(size.x, size.z) / side / 2;
    const dvec2 step = dvec2(std::cos(angle) / size.x, std::sin(angle) / size.z) * (stride * side);
    int steps = 0;
    for (const Cell* cell = cellAt(from); cell && cell->isIndoors() && steps < 8 * side;
         cell = cellAt(from + double(++steps) * step)) {
    }
    return steps * stride;
}

std::pair<dvec3, dvec3> FloorSurvey::bestView() const
{
    constexpr int directions = 40;
    constexpr int halfView = 4;
    double bestScore = -1;
    std::pair best(m_bounds.centre(), m_bounds.max);
    for (int row = 1; row < side; row += 2) {
        for (int column = 1; column < side; column += 2) {
            const dvec2 place = dvec2(column, row) + 0.5;
            std::array<double, directions> sight{};
            for (int i = 0; i < directions; ++i)
                sight[i] = sightLength(place, 2 * pi * i / directions);
            for (int i = 0; i < directions; ++i) {
                double score = 0; // Lengths, not areas: a wide view beats a glimpse down a corridor.
                for (int k = -halfView; k <= halfView; ++k)
                    score += std::sqrt(sight[(i + k + directions) % directions]);
                if (score <= bestScore || sight[i] == 0)
                    continue;
                bestScore = score;
                const double angle = 2 * pi * i / directions;
                const dvec3 eye = fromGrid(place, m_eyeLevel);
                best = {eye, eye + 0.6 * sight[i] * dvec3(std::cos(angle), -0.12, std::sin(angle))};
            }
        }
    }
    return best;
}

std::vector<FloorSurvey::CeilingSpot> FloorSurvey::ceilingSpots() const
{
    const dvec3 size = m_bounds.size();
    const ivec2 zones(clamp(round(dvec2(size.x, size.z) / (1.2 * size.y)), 1.0, 4.0));
    std::vector<std::vector<dvec2>> places(static_cast<size_t>(zones.x * zones.y));
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column)
            if (m_cells[row * side + column].isIndoors())
                places[row * zones.y / side * zones.x + column * zones.x / side].push_back(dvec2(column, row) + 0.5);
    std::vector<CeilingSpot> spots;
    for (const std::vector<dvec2>& zone : places) {
        if (5 * zone.size() * places.size() < m_cells.size())
            continue;
        const dvec2 middle = std::accumulate(zone.begin(), zone.end(), dvec2(0)) / static_cast<double>(zone.size());
        const dvec2 place =
            std::ranges::min(zone, {}, [&](const dvec2& candidate) { return distance(candidate, middle); });
        spots.push_back({fromGrid(place, glm::mix(cellAt(place)->ceiling, m_eyeLevel, 0.35)),
                         static_cast<double>(zone.size()) * size.x * size.z / (side * side)});
    }
    return spots;
}

} // namespace lampwright
