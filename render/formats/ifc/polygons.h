#pragma once

#include "render/formats/ifc/shape.h"

#include <functional>

namespace lampwright::ifc {

/// A point of a surface, and where it lies on a flat map of that surface.
struct Mapped {
    dvec2 flat;
    dvec3 position;
};

Mapped between(const Mapped& a, const Mapped& b, double fraction);

struct MappedEdge {
    Mapped from;
    Mapped to;
};

/// The part of a region between two values of x, and between two of the region's edges.
struct Trapezoid {
    MappedEdge lower; ///< Both run towards greater x.
    MappedEdge upper;
    size_t lowerIndex;
    size_t upperIndex;
};

/// Cuts what lies within an odd number of `edges` into strips, at every corner and crossing and at `levels` of x, and
/// hands over each strip's trapezoids from low y to high. Edges may touch and cross.
void sliceRegion(std::vector<MappedEdge> edges, std::vector<double> levels,
                 const std::function<void(const std::vector<Trapezoid>&)>& takeStrip);

/// Convex polygons that cover a flat face with holes, turned as its largest loop is.
std::vector<Path> convexPieces(const std::vector<Path>& loops);

} // namespace lampwright::ifc
