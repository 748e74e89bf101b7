#include "render/scene/strip.h"

#include "render/scene/names.h"
#include "render/scene/rounding.h"
#include "render/scene/scene.h"

namespace lampwright {
namespace {

// In metres.
constexpr double stripWidth = 0.012;
constexpr double shortestStretch = 0.005;
constexpr double jointPlay = 0.001;

std::vector<Light> stretchesOf(const Layout& strip, const Scene& scene)
{
    std::vector<Light> stretches;
    for (const Id id : strip.lights)
        if (const Light* light = findById(scene.lights, id); light && light->type == LightType::Area)
            stretches.push_back(*light);
    return stretches;
}

std::array<dvec3, 2> stretchEnds(const Light& stretch)
{
    const dvec3 half = aimOf(stretch.direction, stretch.across).across * sizeOf(stretch).x / 2.0;
    return {stretch.position - half, stretch.position + half};
}

/// It shines as nearly along `facing` as it can.
void layStretch(Light& stretch, const dvec3& from, const dvec3& to, const dvec3& facing)
{
    const Aim along = aimOf(to - from, facing);
    stretch.position = withoutNoise((from + to) / 2.0);
    stretch.across = withoutNoise(along.direction);
    stretch.direction = withoutNoise(along.across);
    stretch.size = dvec2(withoutNoise(distance(from, to)), sizeOf(stretch).y);
}

} // namespace

void addStrip(Scene& scene, Layout strip, const std::vector<StripCorner>& corners)
{
    strip.shape = LayoutShape::Strip;
    strip.name = uniqueName(strip.name.isEmpty() ? "LED strip" : strip.name, namesOf(scene.layouts));
    UniqueNames names(namesOf(scene.lights));
    for (size_t start = 0, end = 1; end < corners.size(); ++end) {
        const dvec3 way = corners[end].position - corners[start].position;
        if (length(way) < shortestStretch)
            continue;
        // Where it turns from one wall to the next, a stretch belongs to the one that it runs along.
        const bool isStarts = std::abs(dot(corners[start].facing, way)) < std::abs(dot(corners[end].facing, way));
        Light& stretch = scene.lights.emplace_back();
        stretch.name = names.take(strip.name);
        stretch.type = LightType::Area;
        stretch.group = strip.name;
        stretch.visible = true;
        stretch.temperature = 3000;
        stretch.size = dvec2(stripWidth);
        layStretch(stretch, corners[start].position, corners[end].position, corners[isStarts ? start : end].facing);
        rateStretch(stretch, strip);
        strip.lights.push_back(stretch.id);
        start = end;
    }
    if (!strip.lights.empty())
        scene.layouts.push_back(std::move(strip));
}

std::vector<StripCorner> cornersOf(const Layout& strip, const Scene& scene)
{
    std::vector<StripCorner> corners;
    for (const Light& stretch : stretchesOf(strip, scene))
        for (const dvec3& end : stretchEnds(stretch))
            if (std::ranges::none_of(corners,
                                     [&](const StripCorner& met) { return distance(met.position, end) < jointPlay; }))
                corners.push_back({end, aimOf(stretch.direction).direction});
    return corners;
}

double lengthOf(const Layout& strip, const Scene& scene)
{
    double sum = 0;
    for (const Light& stretch : stretchesOf(strip, scene))
        sum += sizeOf(stretch).x;
    return sum;
}

std::vector<Light> withCornerMoved(const Layout& strip, const Scene& scene, const dvec3& from, const dvec3& to)
{
    std::vector<Light> moved;
    for (Light& stretch : stretchesOf(strip, scene)) {
        std::array<dvec3, 2> ends = stretchEnds(stretch);
        const auto end = std::ranges::find_if(ends, [&](const dvec3& at) { return distance(at, from) < jointPlay; });
        if (end == ends.end())
            continue;
        *end = to;
        if (distance(ends[0], ends[1]) < shortestStretch)
            return {};
        layStretch(stretch, ends[0], ends[1], stretch.direction);
        rateStretch(stretch, strip);
        moved.push_back(std::move(stretch));
    }
    return moved;
}

void rateStretch(Light& stretch, const Layout& strip)
{
    if (stretch.type != LightType::Area)
        return;
    stretch.flux = roundedToDigits(strip.lumensPerMetre * sizeOf(stretch).x, 7);
    stretch.watts = roundedToDigits(strip.wattsPerMetre * sizeOf(stretch).x, 7);
}

} // namespace lampwright
