#include "render/trace/surface_cells.h"

namespace lampwright {
namespace {

constexpr unsigned sharedCells = 128;
constexpr size_t mostCells = 4096;

} // namespace

SurfaceCells::SurfaceCells(std::span<const Stride> strides, float side) : m_side(side), m_cells(sharedCells)
{
    std::vector<Box> extents(sharedCells);
    for (const Stride& stride : strides) {
        if (!stride.hasEnd())
            continue;
        if (m_cells.size() < mostCells && m_indices.try_emplace(keyOf(stride.end), m_cells.size()).second) {
            m_cells.emplace_back();
            extents.emplace_back();
        }
        if (const unsigned index = indexOf(stride.end); index >= sharedCells) {
            ++m_cells[index].visits;
            m_cells[index].importance += stride.weight;
            extents[index].include(dvec3(stride.end.position));
        }
    }
    for (unsigned index = 0; index < m_cells.size(); ++index) {
        // A cell at the edge of a wall holds only a strip of it, which the spread of the visits shows.
        Cell& cell = m_cells[index];
        const float visits = static_cast<float>(cell.visits);
        const vec3 size = isKnown(index) ? vec3(extents[index].size()) * ((visits + 1) / (visits - 1)) : vec3(side);
        const vec3 sides = clamp(size, side / 6, side);
        const float area = largestOf(sides * vec3(sides.y, sides.z, sides.x));
        cell.importance = (cell.importance + 0.3F) / (area * scoutCount);
    }
}

std::uint64_t SurfaceCells::keyOf(const SurfacePoint& surface) const
{
    const vec3 leaning = abs(surface.faceNormal);
    const int axis = leaning.x > std::max(leaning.y, leaning.z) ? 0 : leaning.y > leaning.z ? 1 : 2;
    std::uint64_t key = 2 * axis + (surface.faceNormal[axis] < 0 ? 1 : 0);
    // The odd shift keeps walls at round numbers off the grid's own planes.
    const vec3 place = clamp(surface.position / m_side + 0.371F, -5e5F, 5e5F) + 0x1p19F;
    for (int i = 0; i < 3; ++i)
        key = key << 20U | static_cast<std::uint32_t>(place[i]);
    return key;
}

unsigned SurfaceCells::indexOf(const SurfacePoint& surface) const
{
    const std::uint64_t key = keyOf(surface);
    const auto found = m_indices.find(key);
    return found != m_indices.end() ? found->second
                                    : static_cast<unsigned>(key * 0x9E3779B97F4A7C15U >> 40U) % sharedCells;
}

} // namespace lampwright
