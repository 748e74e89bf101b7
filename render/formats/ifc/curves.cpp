#include "render/formats/ifc/curves.h"

#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/placement.h"
#include "render/formats/ifc/splines.h"

namespace lampwright::ifc {
namespace {

constexpr double largestSag = 0.0005; // Metres between an arc and its chords.

/// Where a curve is cut. Exporters disagree about parameters, so a point wins where both are given.
struct Trim {
    std::optional<dvec3> point;
    Node parameter;
};

Trim trimOf(const Node& choices)
{
    Trim trim;
    for (const Node& choice : choices.items()) {
        if (choice.id())
            trim.point = pointOf(choice);
        else
            trim.parameter = choice;
    }
    return trim;
}

bool isConic(const Node& curve)
{
    return curve.is("IFCCIRCLE", "IFCELLIPSE");
}

bool isSpline(const Node& curve)
{
    return curve.is("IFCBSPLINECURVEWITHKNOTS", "IFCRATIONALBSPLINECURVEWITHKNOTS", "IFCBEZIERCURVE",
                    "IFCRATIONALBEZIERCURVE");
}

dvec2 radiiOf(const Node& conic)
{
    const dvec2 radii(conic[1].metres(), conic[2].metres(conic[1].metres()));
    if (radii.x <= 0 || radii.y <= 0)
        throw Error("a circle has no radius");
    return radii;
}

Path trimmedConic(const Node& conic, const Trim& from, const Trim& to, bool isForwards)
{
    const dmat4 frame = transformOf(conic[0]);
    const dvec2 radii = radiiOf(conic);
    const auto angleOf = [&](const Trim& trim) {
        if (!trim.point)
            return trim.parameter.radians();
        const dvec2 local = dvec2((*trim.point - dvec3(frame[3])) * dmat3(frame)) / radii;
        return std::atan2(local.y, local.x);
    };
    const double sign = isForwards ? 1 : -1;
    const double sweep = glm::mod(sign * (angleOf(to) - angleOf(from)), 2 * pi);
    Path arc = arcOf(frame, radii, angleOf(from), sign * (sweep < 1e-7 ? 2 * pi : sweep));
    arc.front() = from.point.value_or(arc.front());
    arc.back() = to.point.value_or(arc.back());
    return arc;
}

/// As an index into `path`, with a fraction.
double nearestPlace(const Path& path, const dvec3& point)
{
    spend(4 * path.size());
    std::pair best(infinity, 0.0);
    for (size_t i = 0; i + 1 < path.size(); ++i) {
        const dvec3 step = path[i + 1] - path[i];
        const double part = std::clamp(dot(point - path[i], step) / (dot(step, step) + 1e-30), 0.0, 1.0);
        best = std::min(best, {distance(point, path[i] + part * step), double(i) + part});
    }
    return best.second;
}

Path trimmedPath(const Node& curve, Trim from, Trim to, bool isForwards)
{
    auto [path, parameters] = isSpline(curve) ? sampleSpline(curve) : std::pair(pathOf(curve), std::vector<double>());
    if (path.size() < 2)
        return path;
    if (!isSpline(curve) && !curve.is("IFCPOLYLINE") && !(from.point && to.point))
        throw Error(curve.typeText() + " is not read when it is trimmed by parameters");
    const size_t last = path.size() - 1;
    const auto placeOf = [&](const Trim& trim) {
        if (trim.point)
            return nearestPlace(path, *trim.point);
        double place = trim.parameter.number();
        if (!parameters.empty()) {
            const auto next = std::upper_bound(parameters.begin() + 1, parameters.end() - 1, place);
            place = double(next - parameters.begin()) - (*next - place) / (*next - next[-1] + 1e-300);
        }
        return std::clamp(place, 0.0, double(last));
    };
    const auto pointAt = [&](double place) {
        const size_t index = std::min(size_t(place), last - 1);
        return mix(path[index], path[index + 1], place - double(index));
    };
    const bool isClosed = distance(path.front(), path.back()) < samePlace;
    const bool isReversed = isClosed ? !isForwards : placeOf(to) < placeOf(from);
    if (isReversed)
        std::swap(from, to);
    const double start = placeOf(from);
    const double end = placeOf(to);
    const double reach = isClosed && end <= start + 1e-9 ? end + double(last) : end;
    Path part{from.point.value_or(pointAt(start))};
    for (auto i = size_t(start + 1e-3) + 1; double(i) < reach - 1e-3; ++i)
        part.push_back(path[i % last]);
    part.push_back(to.point.value_or(pointAt(end)));
    if (isReversed)
        std::ranges::reverse(part);
    return part;
}

Path trimmedCurve(const Node& curve, const Trim& from, const Trim& to, bool isForwards)
{
    const Descent descent;
    if (isConic(curve))
        return trimmedConic(curve, from, to, isForwards);
    if (curve.is("IFCSURFACECURVE", "IFCSEAMCURVE", "IFCINTERSECTIONCURVE"))
        return trimmedCurve(curve[0], from, to, isForwards);
    if (!curve.is("IFCLINE"))
        return trimmedPath(curve, from, to, isForwards);
    const auto pointAt = [&](const Trim& trim) {
        return trim.point ? *trim.point
                          : pointOf(curve[0]) +
                                directionOf(curve[1][0], {1, 0, 0}) * curve[1][1].metres() * trim.parameter.number();
    };
    return {pointAt(from), pointAt(to)};
}

Path arcThrough(const dvec3& start, const dvec3& middle, const dvec3& end)
{
    const dvec3 a = middle - start;
    const dvec3 b = end - start;
    const dvec3 normal = cross(a, b);
    if (length(normal) <= 1e-7 * length(a) * length(b))
        return {start, middle, end};
    const dvec3 centre = cross(dot(a, a) * b - dot(b, b) * a, normal) / (2 * dot(normal, normal));
    const dmat4 frame = frameAt(start + centre, unitOf(normal), unitOf(-centre));
    const dvec3 local = (b - centre) * dmat3(frame);
    Path arc = arcOf(frame, dvec2(length(centre)), 0, glm::mod(std::atan2(local.y, local.x), 2 * pi));
    arc.front() = start;
    arc.back() = end;
    return arc;
}

Path indexedPath(const Node& curve)
{
    Path points = pointListOf(curve[0]);
    if (!curve[1])
        return points;
    Path path;
    for (const Node& segment : curve[1].items()) {
        Path piece;
        for (const Node& index : segment.items())
            piece.push_back(points[index.count(points.size()) - 1]);
        extendPath(path,
                   segment.is("IFCARCINDEX") && piece.size() == 3 ? arcThrough(piece[0], piece[1], piece[2]) : piece);
    }
    return path;
}

Path compositePath(const Node& curve)
{
    Path path;
    int joined = 0;
    for (const Node& segment : curve[0].items()) {
        if (!segment.type().ends_with("COMPOSITECURVESEGMENT"))
            throw segment.unknown();
        Path piece = pathOf(segment[2]);
        if (piece.empty())
            continue;
        if (segment[1].isFalse())
            std::ranges::reverse(piece);
        // Exporters get the sense wrong, so the ends that meet decide.
        const auto gapAt = [&](const dvec3& end) {
            return std::min(distance(end, piece.front()), distance(end, piece.back()));
        };
        if (joined == 1 && gapAt(path.front()) + largestSag < gapAt(path.back()))
            std::ranges::reverse(path);
        if (joined++ > 0 && distance(path.back(), piece.back()) + largestSag < distance(path.back(), piece.front()))
            std::ranges::reverse(piece);
        extendPath(path, piece);
    }
    return path;
}

} // namespace

size_t stepsFor(double radius, double angle)
{
    const double wanted = pi * std::sqrt(radius / (2 * largestSag));
    const double inQuarter = wanted > 12 ? std::ceil(std::min(wanted / 4, 90.0)) : 3;
    const double steps = std::ceil(std::abs(angle) / (pi / 2) * inQuarter - 1e-6);
    return steps > 1 ? size_t(std::min(steps, 4 * inQuarter)) : 1;
}

Path arcOf(const dmat4& frame, const dvec2& radii, double from, double sweep)
{
    const size_t steps = stepsFor(std::max(radii.x, radii.y), sweep);
    spend(50 * steps);
    Path arc;
    for (size_t i = 0; i <= steps; ++i) {
        const double angle = from + sweep * double(i) / double(steps);
        arc.push_back(moved(frame, {radii.x * std::cos(angle), radii.y * std::sin(angle), 0}));
    }
    return arc;
}

Path pathOf(const Node& curve)
{
    const Descent descent;
    if (curve.is("IFCPOLYLINE")) {
        Path path;
        std::ranges::transform(curve[0].items(), std::back_inserter(path), pointOf);
        return path;
    }
    if (curve.is("IFCINDEXEDPOLYCURVE"))
        return indexedPath(curve);
    if (curve.is("IFCCOMPOSITECURVE", "IFC2DCOMPOSITECURVE", "IFCCOMPOSITECURVEONSURFACE", "IFCBOUNDARYCURVE",
                 "IFCOUTERBOUNDARYCURVE"))
        return compositePath(curve);
    if (curve.is("IFCTRIMMEDCURVE"))
        return trimmedCurve(curve[0], trimOf(curve[1]), trimOf(curve[2]), !curve[3].isFalse());
    if (isConic(curve))
        return arcOf(transformOf(curve[0]), radiiOf(curve), 0, 2 * pi);
    if (isSpline(curve))
        return sampleSpline(curve).first;
    throw curve.unknown();
}

Path pathBetween(const Node& curve, const dvec3& from, const dvec3& to, bool isForwards)
{
    return trimmedCurve(curve, {from}, {to}, isForwards);
}

Path directrixOf(const Node& curve, const Node& from, const Node& to)
{
    // Exporters number the points of a composite curve each in their own way, and mean all of it. So do those that run
    // a polyline from 0 to 1.
    const bool isTrimmed = from && to &&
                           (isConic(curve) || isSpline(curve) || curve.is("IFCLINE") ||
                            (curve.is("IFCPOLYLINE") && (from.number() != 0 || to.number() != 1)));
    Path path;
    extendPath(path, isTrimmed ? trimmedCurve(curve, {{}, from}, {{}, to}, true) : pathOf(curve));
    if (path.size() < 2)
        throw Error("a sweep's path has no length");
    return path;
}

void extendPath(Path& path, const Path& more)
{
    spend(10 * more.size());
    for (const dvec3& point : more)
        if (path.empty() || distance(path.back(), point) > samePlace)
            path.push_back(point);
}

} // namespace lampwright::ifc
