#pragma once

#include "render/formats/ifc/step.h"
#include "render/scene/geometry.h"

namespace lampwright::ifc {

inline constexpr double samePlace = 1e-5; ///< Metres.

using Path = std::vector<dvec3>;

/// Where a surface's colour is stated: an IfcSurfaceStyle, or one colour of an IfcIndexedColourMap.
struct Style {
    Node source;
    size_t colorIndex = 0;

    std::pair<quint64, size_t> key() const { return {source.id(), colorIndex}; }
};

/// A convex polygon, counter-clockwise seen from outside.
struct Face {
    Path corners;
    bool isCurved = false; ///< It stands for a piece of a curved surface.
    unsigned style = 0;    ///< In its Shape's `styles`, from 1. With 0 it has that of its item.
};

struct Shape {
    std::vector<Face> faces;
    std::vector<Style> styles;

    /// Drops repeated corners, and the face if it has no area.
    void add(Face face);
    void add(const Shape& other);
    void transform(const dmat4& transform);
    /// Turns a closed shape whose faces look inwards.
    void faceOutwards();

    Box bounds() const;
    double area() const;
    double volume() const;
};

/// Perpendicular to the polygon, and as long as its area.
dvec3 areaOf(const Path& polygon);
Box boxAround(const Path& points);
bool overlap(const Box& a, const Box& b, double margin);

} // namespace lampwright::ifc
