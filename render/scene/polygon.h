#pragma once

#include "render/scene/geometry.h"

#include <vector>

// Shapes in a plane. On a plan, a point is (x, z).

namespace lampwright {

/// Corners in either order. The last joins the first.
using Polygon = std::vector<dvec2>;

inline dvec2 onPlan(const dvec3& point)
{
    return {point.x, point.z};
}

inline dvec3 atHeight(const dvec2& point, double height)
{
    return {point.x, height, point.y};
}

inline double crossOf(const dvec2& a, const dvec2& b)
{
    return a.x * b.y - a.y * b.x;
}

/// A quarter turn, from x towards the second axis.
inline dvec2 quarterTurned(const dvec2& vector)
{
    return {-vector.y, vector.x};
}

/// From one corner to the next.
struct Side {
    dvec2 from;
    dvec2 along;   ///< Of unit length.
    dvec2 inwards; ///< Likewise.
    double length;

    dvec2 at(double distance) const { return from + distance * along; }
    double distanceAlong(const dvec2& point) const { return dot(point - from, along); }
    /// Below 0 behind it.
    double distanceInwards(const dvec2& point) const { return dot(point - from, inwards); }
    dvec2 nearestTo(const dvec2& point) const { return at(std::clamp(distanceAlong(point), 0.0, length)); }
    double distanceTo(const dvec2& point) const { return distance(point, nearestTo(point)); }
};

std::vector<Side> sidesOf(const Polygon& polygon);
size_t nearestSide(const std::vector<Side>& sides, const dvec2& point);

/// Above 0 where its corners run from x towards the second axis.
double signedAreaOf(const Polygon& polygon);
double areaOf(const Polygon& polygon);
double perimeterOf(const Polygon& polygon);
bool encloses(const Polygon& polygon, const dvec2& point);
/// From the nearest side; below 0 outside.
double depthIn(const Polygon& polygon, const dvec2& point);
/// Whether sides that are not neighbours cross.
bool crossesItself(const Polygon& polygon);
/// A point well inside, whatever its shape.
dvec2 heartOf(const Polygon& polygon);

/// The axes that most of a polygon's sides run along, and its extent in them.
struct PlanFrame {
    explicit PlanFrame(const Polygon& polygon);

    dvec2 toLocal(const dvec2& point) const;
    dvec2 toPlan(const dvec2& local) const { return origin + local.x * axis + local.y * quarterTurned(axis); }

    dvec2 axis{1, 0}; ///< Within 45° of x. The other is a quarter turn on.
    dvec2 origin{0};  ///< The corner of its extent from which both run.
    dvec2 size{0};
};

/// With each side moved outwards by `distance`.
Polygon widened(const Polygon& polygon, double distance);

/// The part of a convex polygon on the inner side of that line.
Polygon clippedTo(const Polygon& convex, const Side& line);
/// Convex pieces that cover it.
std::vector<Polygon> convexPiecesOf(const Polygon& polygon);
/// Takes out of the convex `pieces`, and returns, what lies within the convex `cutter`.
std::vector<Polygon> cutOut(std::vector<Polygon>& pieces, const Polygon& cutter);

Polygon rectangleBetween(const dvec2& low, const dvec2& high);

} // namespace lampwright
