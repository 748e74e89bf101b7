#pragma once

#include "render/rays/ray_scene.h"
#include "render/scene/error.h"
#include "render/scene/light.h"
#include "render/scene/polygon.h"

// The geometry as a line drawing from above. Plan coordinates are the world's (X, Z), in metres.

namespace lampwright {

/// How far under a room's floor a model may have its own, in metres.
inline constexpr double floorSlack = 0.05;

struct PlanLine {
    dvec2 from;
    dvec2 to;
};

struct PlanWindow {
    dvec2 min;
    dvec2 max;
    double floor = -infinity; ///< Parts that lie wholly under it are left out.

    /// The stretch of a line that lies inside, as parts of its length.
    std::optional<dvec2> clip(const PlanLine& line) const;
};

struct Plan {
    std::vector<PlanLine> cut;  ///< Where the cutting plane meets a surface.
    std::vector<PlanLine> seen; ///< The outlines and creases that show below it.
};

/// 1.2 m above the floor, or less under a low ceiling.
double cutHeightBetween(double floor, double ceiling);

/// 1.2 m above the floor, as architects have it, where most lights are under a roof; else above everything.
double usualCutHeight(const RayScene& geometry, const std::vector<Light>& lights);

/// `grain` is the least detail that the drawing will show. Lines that would add nothing at that size are left out, so
/// that a model of millions of triangles still gives a small file. Throws Cancelled.
Plan planOf(const RayScene& geometry, const PlanWindow& window, double cutHeight, double grain,
            const Progress& progress);

} // namespace lampwright
