#include "render/design/finding/outlines.h"

#include "render/design/finding/line_index.h"
#include "render/scene/limits.h"
#include "render/scene/rounding.h"

namespace lampwright::finding {
namespace {

constexpr double straightness = 0.003;
constexpr double deepestTrim = 0.08;
constexpr double widestTrim = 0.3;
constexpr double widestFrame = 2.1;

/// By Douglas and Peucker, from the corner farthest out, which is surely a true one.
Polygon keptCorners(Polygon outline, double tolerance)
{
    std::ranges::rotate(outline, std::ranges::min_element(
                                     outline, {}, [](const dvec2& corner) { return corner.x + 0.618 * corner.y; }));
    outline.push_back(outline.front());
    Polygon kept;
    std::vector<size_t> ends{outline.size() - 1};
    for (size_t from = 0; !ends.empty();) {
        const Side chord = lineBetween(outline[from], outline[ends.back()]);
        size_t farthest = from;
        double most = tolerance;
        for (size_t i = from + 1; i < ends.back(); ++i)
            if (const double gap = chord.distanceTo(outline[i]); gap > most)
                std::tie(farthest, most) = std::pair(i, gap);
        if (farthest != from) {
            ends.push_back(farthest);
            continue;
        }
        kept.push_back(outline[from]);
        from = ends.back();
        ends.pop_back();
    }
    // Where a wall is parallel to a chord, any point of it may have been kept.
    for (size_t i = kept.size(); i-- > 0 && kept.size() > 3;)
        if (lineBetween(kept[(i + kept.size() - 1) % kept.size()], kept[(i + 1) % kept.size()]).distanceTo(kept[i]) <
            tolerance / 2)
            kept.erase(kept.begin() + static_cast<qsizetype>(i));
    return kept;
}

/// Takes out the side from corner 1 to corner 2, if it is a small step or a clipped corner.
bool flattenSecondSide(Polygon& outline)
{
    const Side before = lineBetween(outline[0], outline[1]);
    const Side step = lineBetween(outline[1], outline[2]);
    const Side after = lineBetween(outline[2], outline[3]);
    if (step.length > deepestTrim)
        return false;
    if (dot(before.along, after.along) > 0.999) {
        const double longest = step.length < 0.012 ? infinity : step.length < 0.03 ? widestFrame : widestTrim;
        if (std::min(before.length, after.length) > longest)
            return false;
        const Side& longer = before.length > after.length ? before : after;
        dvec2& moved = outline[before.length > after.length ? 3 : 0];
        moved = longer.at(longer.distanceAlong(moved));
        outline.erase(outline.begin() + 1, outline.begin() + 3);
        return true;
    }
    if (std::abs(crossOf(before.along, after.along)) < 0.5)
        return false;
    outline[1] = before.at(crossingOf(before, after));
    outline.erase(outline.begin() + 2);
    return true;
}

/// Cuts off the largest slot that is too narrow to enter, as where a wall's end is open and the room runs on inside it.
bool cutOffSlot(Polygon& outline)
{
    constexpr double widestSlot = 0.35;
    const std::vector<Side> sides = sidesOf(outline);
    const double whole = signedAreaOf(outline);
    const size_t count = outline.size();
    const auto part = [&](size_t first, size_t last, const dvec2& mouth) {
        Polygon corners{mouth, outline[first]};
        for (size_t i = first; i != last; i = (i + 1) % count)
            corners.push_back(outline[(i + 1) % count]);
        return corners;
    };
    Polygon best;
    for (size_t corner = 0; corner < count; ++corner) {
        for (size_t side = 0; side < count; ++side) {
            const size_t next = (side + 1) % count;
            const double neck = sides[side].distanceTo(outline[corner]);
            if (side == corner || next == corner || neck > widestSlot)
                continue;
            const dvec2 mouth = sides[side].nearestTo(outline[corner]);
            Polygon slot = part(corner, side, mouth);
            Polygon rest = part(next, corner, mouth);
            if (areaOf(slot) > areaOf(rest))
                std::swap(slot, rest);
            const double perimeter = perimeterOf(slot);
            if (signedAreaOf(slot) * whole > 1e-6 && perimeter > 4 * neck &&
                2 * areaOf(slot) < widestSlot * perimeter && (best.empty() || areaOf(rest) < areaOf(best)))
                best = std::move(rest);
        }
    }
    if (best.size() < 3)
        return false;
    outline = thinned(best, straightness);
    return true;
}

} // namespace

Polygon thinned(Polygon outline, double tolerance)
{
    while (outline.size() > 3) {
        outline = keptCorners(outline, tolerance);
        if (std::ssize(outline) <= limits::roomCorners)
            break;
        tolerance *= 2;
    }
    return outline;
}

Polygon tidied(const Polygon& outline)
{
    Polygon plain = thinned(outline, straightness);
    Polygon tidy = plain;
    constexpr size_t mostSlots = 40;
    constexpr size_t mostCorners = 300; // The search takes their square.
    for (size_t cut = 0; cut < mostSlots && tidy.size() <= mostCorners && cutOffSlot(tidy);)
        ++cut;
    for (size_t unchanged = 0; unchanged < tidy.size() && tidy.size() > 4;) {
        unchanged = flattenSecondSide(tidy) ? 0 : unchanged + 1;
        std::ranges::rotate(tidy, tidy.begin() + 1);
    }
    tidy = thinned(tidy, straightness);
    return crossesItself(tidy) ? std::move(plain) : std::move(tidy);
}

Polygon rounded(Polygon outline)
{
    for (dvec2& corner : outline)
        corner = {roundedToStep(corner.x, 1e-5), roundedToStep(corner.y, 1e-5)};
    return outline;
}

} // namespace lampwright::finding
