#pragma once

#include "render/trace/scouting.h"

#include <unordered_map>

namespace lampwright {

/// The surfaces that scouts reached, cut into patches by a grid and by the way that they face.
class SurfaceCells {
public:
    SurfaceCells(std::span<const Stride> strides, float side);

    /// Below count(). Surfaces that no scout reached share a few cells.
    unsigned indexOf(const SurfacePoint& surface) const;
    size_t count() const { return m_cells.size(); }
    /// The sensors' mean lux, after any number of bounces, for each lumen that the cell scatters.
    float importanceOf(unsigned index) const { return m_cells[index].importance; }
    /// Whether enough scouts came for that to be more than a guess.
    bool isKnown(unsigned index) const { return m_cells[index].visits >= 3; }

private:
    struct Cell {
        unsigned visits = 0;
        float importance = 0;
    };

    std::uint64_t keyOf(const SurfacePoint& surface) const;

    float m_side;
    std::unordered_map<std::uint64_t, unsigned> m_indices;
    std::vector<Cell> m_cells;
};

} // namespace lampwright
