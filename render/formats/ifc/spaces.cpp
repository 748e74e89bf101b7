#include "render/formats/ifc/spaces.h"

#include "render/formats/ifc/booleans.h"
#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/patches.h"

namespace lampwright::ifc {
namespace {

constexpr double outlineTolerance = 0.002; // Metres.

/// The largest loop in which a level plane cuts a shape whose Y is up.
Path largestSection(const Shape& shape, double level)
{
    std::vector<Path> segments;
    for (const Face& face : shape.faces) {
        Path ends;
        for (size_t i = 0; i < face.corners.size(); ++i) {
            const dvec3& from = face.corners[i];
            const dvec3& to = face.corners[(i + 1) % face.corners.size()];
            if ((from.y > level) != (to.y > level))
                ends.push_back(from + (to - from) * ((level - from.y) / (to.y - from.y)));
        }
        if (ends.size() == 2)
            segments.push_back(ends);
    }
    Path largest;
    while (!segments.empty()) {
        Path loop = std::move(segments.back());
        segments.pop_back();
        const auto gapTo = [&](const Path& ends) {
            return std::min(distance(loop.back(), ends[0]), distance(loop.back(), ends[1]));
        };
        while (!segments.empty()) {
            spend(4 * segments.size());
            const auto next = std::ranges::min_element(segments, {}, gapTo);
            if (loop.size() > 3 && gapTo(*next) > distance(loop.back(), loop.front()))
                break;
            loop.push_back((*next)[distance(loop.back(), (*next)[0]) < distance(loop.back(), (*next)[1])]);
            segments.erase(next);
        }
        if (length(areaOf(loop)) > length(areaOf(largest)))
            largest = std::move(loop);
    }
    return largest;
}

/// Without the corners at which it runs straight on.
std::vector<dvec2> outlineAlong(Path loop)
{
    for (size_t i = 0, kept = 0; loop.size() > 2 && kept < loop.size();) {
        spend(20);
        i %= loop.size();
        const dvec3 back = loop[(i + loop.size() - 1) % loop.size()] - loop[i];
        const dvec3 on = loop[(i + 1) % loop.size()] - loop[i];
        if (length(on) < outlineTolerance || length(cross(back, on)) < 0.1 * outlineTolerance * distance(back, on)) {
            loop.erase(loop.begin() + std::ptrdiff_t(i));
            kept = 0;
        } else {
            ++i;
            ++kept;
        }
    }
    std::vector<dvec2> outline;
    for (const dvec3& corner : loop)
        outline.emplace_back(corner.x, corner.z);
    return outline;
}

} // namespace

Space spaceOf(const Node& product, const dmat4& toModel, const Relations& relations)
{
    Solid solid{{}, Solid::Operation::Union, {}};
    for (Shape& shape : worldShapesOf(product, relations))
        solid.operands.push_back({std::move(shape)});
    Shape shape = surfaceOf(solid.operands.size() > 1 ? std::move(solid) : std::move(solid.operands[0]));
    shape.transform(toModel);
    const Box box = shape.bounds();
    Path loop;
    for (const double part : {0.0013, 0.1013, 0.5013, 0.9013})
        if (Path section = largestSection(shape, box.min.y + part * box.size().y);
            length(areaOf(section)) > 1.001 * length(areaOf(loop)))
            loop = std::move(section);
    Space space{{}, outlineAlong(std::move(loop)), box.min.y, box.size().y};
    if (space.outline.size() < 3 || space.height < outlineTolerance)
        throw Error("it encloses nothing");
    return space;
}

} // namespace lampwright::ifc
