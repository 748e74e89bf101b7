#pragma once

#include "render/scene/polygon.h"

#include <functional>

namespace lampwright {

/// Even rows along a room's axes.
struct LightGrid {
    dvec2 centre;
    ivec2 counts;
    dvec2 pitch;
    std::vector<dvec2> places; ///< On the plan; those that are taken.
};

/// One way to hang fixtures in a room: a grid with gaps, or one for each wing.
struct Arrangement {
    std::vector<LightGrid> grids;
    double untidiness = 0;

    std::vector<dvec2> places() const;
    size_t count() const;
};

struct ArrangementRules {
    dvec2 fixture{0};           ///< Its extent along the room's axes.
    std::optional<double> tile; ///< Of a ceiling grid, of which every pitch is then a whole number.
    size_t fewest = 1;
    size_t most = 1;
    std::function<bool(const dvec2&)> isFree;
};

/// Those that keep the fixtures apart and within the walls, the fewest first and of those the tidiest.
std::vector<Arrangement> arrangementsIn(const Polygon& outline, const ArrangementRules& rules);

} // namespace lampwright
