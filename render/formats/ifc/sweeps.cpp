#include "render/formats/ifc/sweeps.h"

#include "render/formats/ifc/booleans.h"
#include "render/formats/ifc/curves.h"
#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/placement.h"
#include "render/formats/ifc/polygons.h"

#include <glm/ext.hpp>

namespace lampwright::ifc {
namespace {

constexpr double gentleCosine = 0.86; // The pieces of an arc turn by 30° at most.

/// Whether a loop bends at a corner as gently as the pieces of an arc do.
bool bendsGently(const Path& loop, size_t corner)
{
    const dvec3& point = loop[corner % loop.size()];
    const double cosine = dot(normalize(point - loop[(corner + loop.size() - 1) % loop.size()]),
                              normalize(loop[(corner + 1) % loop.size()] - point));
    return cosine > gentleCosine && cosine < 1 - 1e-9;
}

void addBand(Shape& shape, const Path& outline, bool isOpen, bool isBent, const Path& from, const Path& to)
{
    for (size_t i = 0; i + isOpen < outline.size(); ++i) {
        const size_t next = (i + 1) % outline.size();
        const bool isCurved = isBent || (bendsGently(outline, i) && bendsGently(outline, next));
        const dvec3 normal = cross(to[next] - from[i], to[i] - from[next]);
        if (std::abs(dot(normal, from[next] - from[i])) <= 1e-7 * length(normal)) {
            shape.add({{from[i], from[next], to[next], to[i]}, isCurved});
        } else {
            shape.add({{from[i], from[next], to[next]}, isCurved});
            shape.add({{from[i], to[next], to[i]}, isCurved});
        }
    }
}

/// Carries a region through `frames`, while it changes into `last`. Frames that close a ring need no caps.
Shape loftedRegion(const Region& first, const Region& last, const std::vector<dmat4>& frames, bool isRing)
{
    Shape shape;
    std::vector<Path> before;
    for (size_t i = 0; i < frames.size(); ++i) {
        const double way = double(i) / double(frames.size() - 1);
        std::vector<Path> loops(first.loops.size());
        for (size_t loop = 0; loop < loops.size(); ++loop) {
            const Path& outline = first.loops[loop];
            spend(10 + 10 * outline.size());
            for (size_t k = 0; k < outline.size(); ++k)
                loops[loop].push_back(moved(frames[i], outline[k] + way * (last.loops[loop][k] - outline[k])));
            if (i > 0)
                addBand(shape, outline, first.isOpen, frames.size() > 3, before[loop], loops[loop]);
        }
        if (!first.isOpen && !isRing && (i == 0 || i + 1 == frames.size())) {
            for (Path& piece : convexPieces(loops)) {
                if (i == 0)
                    std::ranges::reverse(piece);
                shape.add({std::move(piece)});
            }
        }
        before = std::move(loops);
    }
    if (!first.isOpen)
        shape.faceOutwards();
    return shape;
}

/// Whether its holes overlap each other or its edge, as they should not.
bool hasStrayHoles(const Region& region)
{
    if (region.loops.size() < 2)
        return false;
    double excess = 0;
    for (const Path& piece : convexPieces(region.loops))
        excess += length(areaOf(piece));
    for (const Path& loop : region.loops)
        excess -= areaOf(loop).z;
    return excess > 1e-3 * areaOf(region.loops[0]).z;
}

Shape lofted(const Section& first, const Section& last, const std::vector<dmat4>& frames, bool isRing = false)
{
    const auto isAlike = [](const Region& a, const Region& b) {
        return std::ranges::equal(a.loops, b.loops, {}, &Path::size, &Path::size);
    };
    if (!std::ranges::equal(first, last, isAlike))
        throw Error("a taper between unlike profiles is not read");
    Shape whole;
    for (size_t i = 0; i < first.size(); ++i) {
        if (!hasStrayHoles(first[i])) {
            whole.add(loftedRegion(first[i], last[i], frames, isRing));
            continue;
        }
        Solid pierced{{}, Solid::Operation::Difference, {}};
        for (size_t loop = 0; loop < first[i].loops.size(); ++loop) {
            std::array<Region, 2> ends{Region{{first[i].loops[loop]}}, Region{{last[i].loops[loop]}}};
            if (loop > 0)
                for (Region& end : ends)
                    std::ranges::reverse(end.loops[0]);
            pierced.operands.push_back({loftedRegion(ends[0], ends[1], frames, isRing)});
        }
        whole.add(surfaceOf(std::move(pierced)));
    }
    return whole;
}

/// Where two profiles have unlike numbers of corners, as circles of two sizes do, gives both the larger number.
void matchCorners(Section& a, Section& b)
{
    for (size_t part = 0; part < std::min(a.size(), b.size()); ++part) {
        for (size_t loop = 0; loop < std::min(a[part].loops.size(), b[part].loops.size()); ++loop) {
            Path& one = a[part].loops[loop];
            Path& other = b[part].loops[loop];
            Path& fewer = one.size() < other.size() ? one : other;
            const size_t count = std::max(one.size(), other.size());
            Path repeated;
            for (size_t i = 0; i < count && !fewer.empty(); ++i)
                repeated.push_back(fewer[(i * fewer.size() + count / 2) / count % fewer.size()]);
            fewer = repeated;
        }
    }
}

Shape revolved(const Section& first, const Section& last, const dmat4& axis, double angle)
{
    const dvec3 origin(axis[3]);
    const dvec3 direction(axis[2]);
    double radius = 0;
    for (const Region& region : first)
        for (const dvec3& point : region.loops[0])
            radius = std::max(radius, length(cross(point - origin, direction)));
    const bool isRing = std::abs(angle) > 2 * pi - 1e-4;
    angle = isRing ? 2 * pi : angle;
    const size_t steps = stepsFor(radius, angle);
    std::vector<dmat4> frames;
    for (size_t i = 0; i <= steps; ++i)
        frames.push_back(
            translate(rotate(translate(dmat4(1), origin), angle * double(i) / double(steps), direction), -origin));
    return lofted(first, last, frames, isRing);
}

/// That of the stretch that would come before a path's start, or after its end. An arc would go on turning.
dvec3 directionBeyond(const Path& path, bool isStart)
{
    const auto step = [&](size_t inwards) {
        const size_t stretch = isStart ? inwards : path.size() - 2 - inwards;
        return path[stretch + 1] - path[stretch];
    };
    const dvec3 last = unitOf(step(0));
    if (path.size() < 4 || std::abs(length(step(0)) / length(step(1)) - 1) > 1e-3)
        return last;
    const dvec3 inner = unitOf(step(1));
    return dot(last, inner) > gentleCosine ? 2 * dot(last, inner) * last - inner : last;
}

/// Mitres the corners. `sideAt` gives the section's x axis for a stretch, from its middle, its direction and the x axis
/// of the stretch before, carried round the corner.
template <typename Side>
Shape sweptAlong(const Section& section, const Path& path, const Side& sideAt)
{
    const size_t stretches = path.size() - 1;
    const auto along = [&](size_t stretch) { return unitOf(path[stretch + 1] - path[stretch]); };
    const bool isClosed = stretches > 2 && distance(path.front(), path.back()) <= samePlace;
    std::vector<dmat4> frames;
    dvec3 side(1, 0, 0);
    for (size_t i = 0; i <= stretches; ++i) {
        const size_t stretch = std::min(i, stretches - 1);
        const dvec3 direction = along(stretch);
        const bool isEnd = i == 0 || i == stretches;
        const dvec3 neighbour = !isEnd     ? along(i - 1)
                                : isClosed ? along(stretches - 1 - stretch)
                                           : directionBeyond(path, i == 0);
        const dvec3 mitre = dot(direction, neighbour) > -0.95 ? normalize(direction + neighbour) : direction;
        if (i > 0 && i < stretches)
            side -= 2 * dot(side, mitre) * mitre;
        dmat4 frame = frameAt(path[i], direction, sideAt((path[stretch] + path[stretch + 1]) / 2.0, direction, side));
        side = frame[0];
        for (int axis = 0; axis < 2; ++axis)
            frame[axis] -= dvec4(direction * dot(dvec3(frame[axis]), mitre) / dot(direction, mitre), 0);
        frames.push_back(frame);
    }
    return lofted(section, section, frames, isClosed);
}

Shape sweptOnSurface(const Node& item)
{
    const Node surface = item[5];
    const Section section = sectionOf(item[0]);
    const Path path = directrixOf(item[2], item[3], item[4]);
    const auto towards = [&](const dvec3& side) { return sweptAlong(section, path, [&](auto&&...) { return side; }); };
    if (surface.is("IFCDIRECTION"))
        return towards(directionOf(surface, {}));
    if (surface.is("IFCPLANE"))
        return towards(transformOf(surface[0])[2]);
    if (surface.is("IFCCYLINDRICALSURFACE")) {
        const dmat4 frame = transformOf(surface[0]);
        const dvec3 axis(frame[2]);
        return sweptAlong(section, path, [&](const dvec3& point, auto&&...) {
            return cross(cross(axis, point - dvec3(frame[3])), axis);
        });
    }
    if (!surface.is("IFCSURFACEOFLINEAREXTRUSION"))
        throw surface.unknown();
    const dvec3 rise = dmat3(transformOf(surface[1])) * directionOf(surface[2], {0, 0, 1});
    return sweptAlong(section, path,
                      [&](const dvec3&, const dvec3& along, const dvec3&) { return cross(along, rise); });
}

/// Of a solid whose second attribute is its position.
std::optional<Shape> sweptProfile(const Node& item)
{
    if (item.is("IFCSURFACECURVESWEPTAREASOLID", "IFCFIXEDREFERENCESWEPTAREASOLID"))
        return sweptOnSurface(item);
    const bool isRevolved = item.is("IFCREVOLVEDAREASOLID", "IFCREVOLVEDAREASOLIDTAPERED");
    if (!isRevolved && !item.is("IFCEXTRUDEDAREASOLID", "IFCEXTRUDEDAREASOLIDTAPERED", "IFCSURFACEOFLINEAREXTRUSION"))
        return {};
    Section first = sectionOf(item[0]);
    Section last = item[4] ? sectionOf(item[4]) : first;
    matchCorners(first, last);
    if (isRevolved)
        return revolved(first, last, transformOf(item[2]), item[3].radians());
    return lofted(first, last, {dmat4(1), translate(dmat4(1), directionOf(item[2], {0, 0, 1}) * item[3].metres())});
}

/// Of a solid whose first attribute is its position.
std::optional<Shape> primitiveOf(const Node& item)
{
    const auto size = [&](size_t index) { return item[index].metres(); };
    const auto pointed = [](const Section& base, const dvec3& apex) {
        return lofted(base, base, {dmat4(1), scale(translate(dmat4(1), apex), dvec3(0))});
    };
    if (item.is("IFCBLOCK"))
        return blockOf({dvec3(0), {size(1), size(2), size(3)}});
    if (item.is("IFCRIGHTCIRCULARCYLINDER"))
        return prismOf({ringOf(size(2))}, {0, 0, size(1)});
    if (item.is("IFCRIGHTCIRCULARCONE"))
        return pointed({ringOf(size(2))}, {0, 0, size(1)});
    if (item.is("IFCRECTANGULARPYRAMID"))
        return pointed({regionWithin({{{0, 0, 0}, {size(1), 0, 0}, {size(1), size(2), 0}, {0, size(2), 0}}})},
                       {size(1) / 2, size(2) / 2, size(3)});
    if (!item.is("IFCSPHERE"))
        return {};
    const Section half{regionWithin({arcOf(dmat4(1), dvec2(size(1)), 0, pi)})};
    return revolved(half, half, frameAt(dvec3(0), {1, 0, 0}), 2 * pi);
}

} // namespace

Shape prismOf(const Section& section, const dvec3& extent)
{
    return lofted(section, section, {dmat4(1), translate(dmat4(1), extent)});
}

Shape blockOf(const Box& box)
{
    const auto corners = box.corners();
    return prismOf({regionWithin({{corners[0], corners[1], corners[3], corners[2]}})}, corners[4] - corners[0]);
}

std::optional<Shape> sweptShapeOf(const Node& item)
{
    if (item.is("IFCSWEPTDISKSOLID", "IFCSWEPTDISKSOLIDPOLYGONAL"))
        return sweptAlong({ringOf(item[1].metres(), item[2].metres(0))}, directrixOf(item[0], item[3], item[4]),
                          [](const dvec3&, const dvec3&, const dvec3& carried) { return carried; });
    std::optional<Shape> shape = sweptProfile(item);
    if (shape)
        shape->transform(transformOf(item[1]));
    else if (shape = primitiveOf(item); shape)
        shape->transform(transformOf(item[0]));
    return shape;
}

} // namespace lampwright::ifc
