#pragma once

#include "render/scene/model.h"

namespace lampwright {

/// A coarse floor plan of a model, from which a camera and lights can be placed.
class FloorSurvey {
public:
    explicit FloorSurvey(const std::vector<Part>& parts);

    /// The model's bounds without small strays far from the rest.
    const Box& bounds() const { return m_bounds; }

    /// Whether it has floor and walls, in a building's proportions.
    bool isRoom() const;
    /// Whether most of its floor also has a ceiling.
    bool isRoofed() const;

    /// Where someone standing indoors sees the most, and the middle of what they see.
    std::pair<dvec3, dvec3> bestView() const;

    struct CeilingSpot {
        dvec3 position;
        double floorArea; ///< That it has to light.
    };
    /// Places just under the ceiling, spread evenly over the floor.
    std::vector<CeilingSpot> ceilingSpots() const;

private:
    /// What a plumb line through a cell's centre meets, below and above eye level.
    struct Cell {
        double floor = -infinity;
        double ceiling = infinity;
        bool isBlocked = false; ///< A surface crosses eye level here.

        bool isIndoors() const { return !isBlocked && floor > -infinity && ceiling < infinity; }
    };
    static constexpr int side = 48;

    void add(const std::array<dvec3, 3>& triangle);
    dvec2 toGrid(const dvec3& point) const;
    dvec3 fromGrid(const dvec2& place, double height) const;
    const Cell* cellAt(const dvec2& place) const;
    /// How far one sees from a place in the grid, in the model's units.
    double sightLength(const dvec2& from, double angle) const;

    Box m_bounds;
    double m_eyeLevel = 0;
    std::vector<Cell> m_cells;
};

} // namespace lampwright
