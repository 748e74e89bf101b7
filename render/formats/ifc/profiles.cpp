#include "render/formats/ifc/profiles.h"

#include "render/formats/ifc/curves.h"
#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/placement.h"

#include <glm/ext.hpp>

#include <utility>

namespace lampwright::ifc {
namespace {

/// Corners as (x, y, radius). Those with a radius are right angles.
Path roundedOutline(const std::vector<dvec3>& corners)
{
    Path outline;
    for (size_t i = 0; i < corners.size(); ++i) {
        const dvec3 corner(dvec2(corners[i]), 0);
        const dvec3 back = dvec3(dvec2(corners[(i + corners.size() - 1) % corners.size()]), 0) - corner;
        const dvec3 on = dvec3(dvec2(corners[(i + 1) % corners.size()]), 0) - corner;
        const double radius = std::min({corners[i].z, length(back), length(on)});
        if (radius < samePlace) {
            outline.push_back(corner);
            continue;
        }
        const dvec3 x = -normalize(on);
        const dvec3 y = -normalize(back);
        const dmat4 frame(dvec4(x, 0), dvec4(y, 0), dvec4(0, 0, 1, 0), dvec4(corner - radius * (x + y), 1));
        extendPath(outline, arcOf(frame, dvec2(radius), 0, pi / 2));
    }
    return outline;
}

/// Half an outline, and its image under `flip`: backwards for a mirror, and forwards for half a turn.
Path doubledOutline(std::vector<dvec3> half, const dvec2& flip)
{
    const size_t count = half.size();
    for (size_t i = 0; i < count; ++i)
        half.push_back(half[flip.x == flip.y ? i : count - 1 - i] * dvec3(flip, 1));
    return roundedOutline(half);
}

Path rectangleOutline(double x, double y, double radius)
{
    return doubledOutline({{x, -y, radius}, {x, y, radius}}, {-1, 1});
}

/// The profiles that are given by their dimensions, about the middle of their bounds. Flanges are taken as parallel.
Region standardRegion(const Node& profile)
{
    const auto size = [&](size_t index) { return profile[index].metres(); };
    const auto radius = [&](size_t index) { return profile[index].metres(0); };
    if (profile.is("IFCRECTANGLEPROFILEDEF", "IFCROUNDEDRECTANGLEPROFILEDEF"))
        return regionWithin({rectangleOutline(size(3) / 2, size(4) / 2, radius(5))});
    if (profile.is("IFCRECTANGLEHOLLOWPROFILEDEF"))
        return regionWithin({rectangleOutline(size(3) / 2, size(4) / 2, radius(7)),
                             rectangleOutline(size(3) / 2 - size(5), size(4) / 2 - size(5), radius(6))});
    if (profile.is("IFCCIRCLEPROFILEDEF", "IFCCIRCLEHOLLOWPROFILEDEF"))
        return ringOf(size(3), size(3) - profile[4].metres(size(3)));
    if (profile.is("IFCELLIPSEPROFILEDEF"))
        return regionWithin({arcOf(dmat4(1), {size(3), size(4)}, 0, 2 * pi)});
    if (profile.is("IFCTRAPEZIUMPROFILEDEF")) {
        const double left = -(std::min(0.0, size(6)) + std::max(size(3), size(6) + size(4))) / 2;
        const double y = size(5) / 2;
        return regionWithin(
            {{{left, -y, 0}, {left + size(3), -y, 0}, {left + size(6) + size(4), y, 0}, {left + size(6), y, 0}}});
    }
    if (profile.is("IFCISHAPEPROFILEDEF", "IFCASYMMETRICISHAPEPROFILEDEF")) {
        const bool isEven = profile.is("IFCISHAPEPROFILEDEF");
        const double y = size(4) / 2;
        const double web = size(5) / 2;
        const double foot = size(3) / 2;
        const double head = isEven ? foot : size(8) / 2;
        const double neck = y - (isEven ? size(6) : profile[9].metres(size(6)));
        return regionWithin({doubledOutline({{foot, -y, 0},
                                             {foot, size(6) - y, 0},
                                             {web, size(6) - y, radius(7)},
                                             {web, neck, radius(isEven ? 7 : 10)},
                                             {head, neck, 0},
                                             {head, y, 0}},
                                            {-1, 1})});
    }
    if (!profile.is("IFCLSHAPEPROFILEDEF", "IFCUSHAPEPROFILEDEF", "IFCTSHAPEPROFILEDEF", "IFCCSHAPEPROFILEDEF",
                    "IFCZSHAPEPROFILEDEF"))
        throw profile.unknown();
    const double y = size(3) / 2;
    const double x = profile[4].metres(size(3)) / 2;
    const double web = size(5);
    if (profile.is("IFCLSHAPEPROFILEDEF"))
        return regionWithin({roundedOutline({{-x, -y, 0},
                                             {x, -y, 0},
                                             {x, web - y, radius(7)},
                                             {web - x, web - y, radius(6)},
                                             {web - x, y, radius(7)},
                                             {-x, y, 0}})});
    const double flange = y - size(6);
    if (profile.is("IFCUSHAPEPROFILEDEF"))
        return regionWithin({doubledOutline(
            {{-x, -y, 0}, {x, -y, 0}, {x, -flange, radius(8)}, {web - x, -flange, radius(7)}}, {1, -1})});
    if (profile.is("IFCTSHAPEPROFILEDEF"))
        return regionWithin({doubledOutline(
            {{web / 2, -y, radius(9)}, {web / 2, flange, radius(7)}, {x, flange, radius(8)}, {x, y, 0}}, {-1, 1})});
    if (profile.is("IFCZSHAPEPROFILEDEF")) {
        const double tip = 2 * x - web / 2;
        return regionWithin({doubledOutline(
            {{-web / 2, -y, 0}, {tip, -y, 0}, {tip, -flange, radius(8)}, {web / 2, -flange, radius(7)}}, {-1, -1})});
    }
    const double bend = radius(7) > 0 ? radius(7) + web : 0;
    return regionWithin({doubledOutline({{-x, -y, bend},
                                         {x, -y, bend},
                                         {x, -flange, 0},
                                         {x - web, -flange, 0},
                                         {x - web, web - y, radius(7)},
                                         {web - x, web - y, radius(7)}},
                                        {1, -1})});
}

Region bandAlong(const Path& line, double width)
{
    Path left;
    Path right;
    for (size_t i = 0; i < line.size(); ++i) {
        const auto step = [&](size_t to) { return unitOf(line[to] - line[to - 1]); };
        const dvec3 before = step(std::max<size_t>(i, 1));
        const dvec3 after = step(std::min(i + 1, line.size() - 1));
        const dvec3 side = cross(dvec3(0, 0, width / 2), before + after) / std::max(1 + dot(before, after), 0.1);
        left.push_back(line[i] + side);
        right.push_back(line[i] - side);
    }
    right.insert(right.end(), left.rbegin(), left.rend());
    return regionWithin({right});
}

Section movedSection(Section section, const dmat4& transform)
{
    for (Region& region : section) {
        for (Path& loop : region.loops) {
            spend(10 * loop.size());
            for (dvec3& point : loop)
                point = moved(transform, point);
            if (determinant(dmat3(transform)) < 0)
                std::ranges::reverse(loop);
        }
    }
    return section;
}

} // namespace

Region regionWithin(std::vector<Path> loops)
{
    for (Path& loop : loops) {
        extendPath(loop, std::exchange(loop, {}));
        if (loop.size() > 1 && distance(loop.front(), loop.back()) <= samePlace)
            loop.pop_back();
        if ((areaOf(loop).z > 0) != (&loop == loops.data()))
            std::ranges::reverse(loop);
    }
    return {std::move(loops)};
}

Region ringOf(double outer, double inner)
{
    std::vector<Path> loops{arcOf(dmat4(1), dvec2(outer), 0, 2 * pi)};
    if (inner > 0)
        loops.push_back(arcOf(dmat4(1), dvec2(inner), 0, 2 * pi));
    return regionWithin(std::move(loops));
}

Section sectionOf(const Node& profile)
{
    const Descent descent;
    if (profile.is("IFCARBITRARYCLOSEDPROFILEDEF", "IFCARBITRARYPROFILEDEFWITHVOIDS")) {
        std::vector<Path> loops{pathOf(profile[2])};
        std::ranges::transform(profile[3].items(), std::back_inserter(loops), pathOf);
        return {regionWithin(std::move(loops))};
    }
    if (profile.is("IFCARBITRARYOPENPROFILEDEF"))
        return {{{directrixOf(profile[2], {}, {})}, true}};
    if (profile.is("IFCCENTERLINEPROFILEDEF"))
        return {bandAlong(directrixOf(profile[2], {}, {}), profile[3].metres())};
    if (profile.is("IFCDERIVEDPROFILEDEF"))
        return movedSection(sectionOf(profile[2]), transformOf(profile[3]));
    if (profile.is("IFCMIRROREDPROFILEDEF"))
        return movedSection(sectionOf(profile[2]), scale(dmat4(1), dvec3(-1, 1, 1)));
    if (profile.is("IFCCOMPOSITEPROFILEDEF")) {
        Section section;
        for (const Node& part : profile[2].items())
            std::ranges::move(sectionOf(part), std::back_inserter(section));
        return section;
    }
    const Region region = standardRegion(profile);
    return movedSection({region}, transformOf(profile[2]));
}

} // namespace lampwright::ifc
