#include "render/scene/polygon.h"

#include "render/scene/triangulation.h"

namespace lampwright {
namespace {

constexpr double leastPieceArea = 1e-10; // m²

const dvec2& cornerAfter(const Polygon& polygon, size_t index)
{
    return polygon[(index + 1) % polygon.size()];
}

/// Turned by quarters until it is within 45° of x.
dvec2 nearestToX(dvec2 direction)
{
    for (int turn = 0; turn < 3 && direction.x < std::abs(direction.y); ++turn)
        direction = quarterTurned(direction);
    return direction + 0.0;
}

} // namespace

std::vector<Side> sidesOf(const Polygon& polygon)
{
    const double turn = signedAreaOf(polygon) < 0 ? -1 : 1;
    std::vector<Side> sides(polygon.size());
    for (size_t i = 0; i < polygon.size(); ++i) {
        const dvec2 way = cornerAfter(polygon, i) - polygon[i];
        const dvec2 along = way == dvec2(0) ? dvec2(1, 0) : way / length(way);
        sides[i] = {polygon[i], along, turn * quarterTurned(along), length(way)};
    }
    return sides;
}

size_t nearestSide(const std::vector<Side>& sides, const dvec2& point)
{
    return std::ranges::min_element(sides, {}, [&](const Side& side) { return side.distanceTo(point); }) -
           sides.begin();
}

double signedAreaOf(const Polygon& polygon)
{
    double twice = 0;
    for (size_t i = 2; i < polygon.size(); ++i)
        twice += crossOf(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    return twice / 2;
}

double areaOf(const Polygon& polygon)
{
    return std::abs(signedAreaOf(polygon));
}

double perimeterOf(const Polygon& polygon)
{
    double sum = 0;
    for (size_t i = 0; i < polygon.size(); ++i)
        sum += distance(polygon[i], cornerAfter(polygon, i));
    return sum;
}

bool encloses(const Polygon& polygon, const dvec2& point)
{
    bool isInside = false;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const dvec2& a = polygon[i];
        const dvec2& b = cornerAfter(polygon, i);
        isInside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return isInside;
}

double depthIn(const Polygon& polygon, const dvec2& point)
{
    double squared = infinity;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const dvec2 way = cornerAfter(polygon, i) - polygon[i];
        const dvec2 offset = point - polygon[i];
        const dvec2 across = offset - way * std::clamp(dot(offset, way) / std::max(dot(way, way), 1e-30), 0.0, 1.0);
        squared = std::min(squared, dot(across, across));
    }
    return encloses(polygon, point) ? std::sqrt(squared) : -std::sqrt(squared);
}

bool crossesItself(const Polygon& polygon)
{
    constexpr double touch = 1e-6;
    const std::vector<Side> sides = sidesOf(polygon);
    const auto straddles = [](const Side& line, const Side& other) {
        const double first = line.distanceInwards(other.from);
        const double last = line.distanceInwards(other.at(other.length));
        return std::min(first, last) < -touch && std::max(first, last) > touch;
    };
    for (size_t i = 0; i < sides.size(); ++i)
        for (size_t j = i + 2; j < sides.size(); ++j)
            if (straddles(sides[i], sides[j]) && straddles(sides[j], sides[i]))
                return true;
    return false;
}

dvec2 heartOf(const Polygon& polygon)
{
    constexpr int steps = 12;
    const PlanFrame frame(polygon);
    const dvec2 middle = frame.toPlan(frame.size / 2.0);
    const auto merit = [&](const dvec2& point) { return depthIn(polygon, point) - 0.01 * distance(point, middle); };
    dvec2 best = middle;
    double bestMerit = merit(best);
    const auto offer = [&](const dvec2& point) {
        if (const double found = merit(point); found > bestMerit)
            std::tie(best, bestMerit) = std::pair(point, found);
    };
    for (int i = 0; i < steps * steps; ++i)
        offer(frame.toPlan(frame.size * (dvec2(ivec2(i % steps, i / steps)) + 0.5) / double{steps}));
    if (bestMerit <= 0) // Too narrow for that grid.
        for (const Polygon& piece : convexPiecesOf(polygon))
            offer((piece[0] + piece[1] + piece[2]) / 3.0);
    return best;
}

PlanFrame::PlanFrame(const Polygon& polygon)
{
    const std::vector<Side> sides = sidesOf(polygon);
    double mostLength = 0;
    for (const Side& candidate : sides) {
        double length = candidate.length * 1e-3;
        for (const Side& side : sides)
            if (std::abs(dot(side.along, candidate.along) * crossOf(side.along, candidate.along)) < 0.02)
                length += side.length;
        if (length > mostLength)
            std::tie(mostLength, axis) = std::pair(length, nearestToX(candidate.along));
    }
    dvec2 low(infinity);
    dvec2 high(-infinity);
    for (const dvec2& corner : polygon) {
        low = min(low, toLocal(corner));
        high = max(high, toLocal(corner));
    }
    origin = toPlan(low);
    size = high - low;
}

dvec2 PlanFrame::toLocal(const dvec2& point) const
{
    return {dot(point - origin, axis), dot(point - origin, quarterTurned(axis))};
}

Polygon widened(const Polygon& polygon, double distance)
{
    const std::vector<Side> sides = sidesOf(polygon);
    Polygon wider(polygon.size());
    for (size_t i = 0; i < sides.size(); ++i) {
        const dvec2& before = sides[(i + sides.size() - 1) % sides.size()].inwards;
        // A sharp corner's tip is blunted.
        wider[i] =
            polygon[i] - distance * (before + sides[i].inwards) / std::max(1 + dot(before, sides[i].inwards), 0.2);
    }
    return wider;
}

Polygon clippedTo(const Polygon& convex, const Side& line)
{
    Polygon kept;
    for (size_t i = 0; i < convex.size(); ++i) {
        const double here = line.distanceInwards(convex[i]);
        const double next = line.distanceInwards(cornerAfter(convex, i));
        if (here >= 0)
            kept.push_back(convex[i]);
        if (here * next < 0)
            kept.push_back(mix(convex[i], cornerAfter(convex, i), here / (here - next)));
    }
    return kept;
}

std::vector<Polygon> convexPiecesOf(const Polygon& polygon)
{
    std::vector<dvec3> corners(polygon.size());
    std::ranges::transform(polygon, corners.begin(), [](const dvec2& corner) { return dvec3(corner, 0); });
    std::vector<glm::uvec3> triangles;
    triangulateFace(corners, triangles);
    std::vector<Polygon> pieces;
    for (const glm::uvec3& triangle : triangles)
        if (Polygon piece{polygon[triangle.x], polygon[triangle.y], polygon[triangle.z]};
            areaOf(piece) > leastPieceArea)
            pieces.push_back(std::move(piece));
    return pieces;
}

std::vector<Polygon> cutOut(std::vector<Polygon>& pieces, const Polygon& cutter)
{
    const std::vector<Side> sides = sidesOf(cutter);
    std::vector<Polygon> inside;
    std::vector<Polygon> outside;
    for (const Polygon& piece : pieces) {
        Polygon rest = piece;
        std::vector<Polygon> offcuts;
        for (const Side& side : sides) {
            if (Polygon offcut = clippedTo(rest, {side.from, side.along, -side.inwards});
                areaOf(offcut) > leastPieceArea)
                offcuts.push_back(std::move(offcut));
            rest = clippedTo(rest, side);
        }
        if (areaOf(rest) > leastPieceArea) {
            inside.push_back(std::move(rest));
            outside.insert(outside.end(), offcuts.begin(), offcuts.end());
        } else {
            outside.push_back(piece);
        }
    }
    pieces = std::move(outside);
    return inside;
}

Polygon rectangleBetween(const dvec2& low, const dvec2& high)
{
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

} // namespace lampwright
