#pragma once

#include "render/design/finding/line_index.h"

namespace lampwright::finding {

/// A part of the plane that lines enclose and no line crosses.
struct Region {
    Polygon outline;
    double area = 0;      ///< Less its islands.
    double perimeter = 0; ///< With theirs.
    int parent = -1;      ///< The region in which its own group of lines is an island.

    /// That of the rectangle with the same area and perimeter. Islands count only where they take up much of it.
    double width() const;
};

struct Border {
    Side line;
    std::array<int, 2> regions; ///< On either side; -1 is what lies round everything.
};

struct Regions {
    std::vector<Region> regions; ///< The smallest outline first.
    std::vector<Border> borders;

    /// -1 where there is none.
    int at(const dvec2& point) const;

    std::vector<Box> boxes; ///< Of each outline, on the plan.
};

Regions regionsBetween(const std::vector<Side>& lines, Effort& effort);

} // namespace lampwright::finding
