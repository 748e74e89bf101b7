#include "render/design/finding/wall_gaps.h"

namespace lampwright::finding {
namespace {

constexpr double thinnestWall = 0.04;
constexpr double thickestWall = 0.75;
constexpr double narrowestDoor = 0.3;
constexpr double widestDoor = 1.3;
constexpr double widestDoubleDoor = 2.05;
constexpr double widestGap = 40;
constexpr double flush = 0.03;

/// The end of a wall: of two faces side by side, or of a single line.
struct Jamb {
    dvec2 centre;
    dvec2 outwards;
    double thickness;
    double wallLength; ///< Of its longer face.
    double stubLength; ///< Of its shorter.

    /// A pier, a pilaster or a desk is not.
    bool isClearlyWall() const
    {
        return thickness <= 0.55 && stubLength >= 0.2 && wallLength >= std::max(0.45, 1.5 * thickness);
    }
};

std::array<Side, 2> bothWays(const Side& line)
{
    return {line, lineBetween(endOf(line), line.from)};
}

/// Those at the end of `face`, where it is the right-hand one of two, or stands alone.
void addJambs(std::vector<Jamb>& jambs, const Side& face, const LineIndex& walls, size_t own)
{
    const dvec2 end = endOf(face);
    bool isAlone = face.length > 0.1;
    std::vector<Jamb> found;
    for (const size_t i : walls.near(end, thickestWall)) {
        if (i == own)
            continue;
        const Side& other = walls[i];
        isAlone &= other.distanceTo(end) > 2 * slack;
        if (!areParallel(face, other) || std::abs(stretchOn(face, other).to - face.length) > flush)
            continue;
        const double across = face.distanceInwards(other.nearestTo(end));
        const auto [shorter, longer] = std::minmax(face.length, other.length);
        if (std::abs(across) < thinnestWall || std::abs(across) > thickestWall || shorter < 0.04 || longer < 0.15)
            continue;
        isAlone = false;
        const dvec2 along = (face.length == longer ? face : other).along;
        if (across > 0)
            found.push_back({end + face.inwards * across / 2.0, dot(along, face.along) > 0 ? along : -along, across,
                             longer, shorter});
    }
    // Hatching would pair every line with every other, so only the nearest partner and the longest count.
    if (!found.empty()) {
        std::ranges::sort(found, {}, &Jamb::thickness);
        jambs.push_back(found.front());
        if (const auto longest =
                std::ranges::max_element(found, {}, [](const Jamb& jamb) { return std::round(100 * jamb.stubLength); });
            longest != found.begin())
            jambs.push_back(*longest);
    }
    if (isAlone)
        jambs.push_back({end, face.along, 0, face.length, face.length});
}

class GapFinder {
public:
    GapFinder(const LineIndex& walls, const LineIndex& fillings, bool areWallsOnly, Effort& effort)
        : m_walls(walls), m_fillings(fillings), m_areWallsOnly(areWallsOnly), m_places(findJambs(), effort)
    {
    }

    std::vector<WallGap> find() const
    {
        std::vector<WallGap> gaps;
        for (const Jamb& jamb : m_jambs)
            if (std::optional<WallGap> gap = gapAfter(jamb))
                gaps.push_back(*std::move(gap));
        return gaps;
    }

private:
    std::vector<Side> findJambs()
    {
        for (size_t i = 0; i < m_walls.lines().size(); ++i)
            for (const Side& face : bothWays(m_walls[i]))
                if (face.length >= 0.04)
                    addJambs(m_jambs, face, m_walls, i);
        std::vector<Side> places(m_jambs.size());
        std::ranges::transform(m_jambs, places.begin(),
                               [](const Jamb& jamb) { return lineBetween(jamb.centre, jamb.centre); });
        return places;
    }

    /// Shortens `way` to the first wall across it. Frames and the ends of walls are too short to count.
    const Side* stopAtWall(Side& way, const Jamb& jamb) const
    {
        const Side* found = nullptr;
        // Most stop soon, so the whole way is searched only for the rest.
        for (const double reach : {widestDoubleDoor, widestGap}) {
            way.length = reach;
            for (const size_t i : m_walls.near(way, flush)) {
                const Side& wall = m_walls[i];
                if (wall.length < jamb.thickness + 0.25 || std::abs(crossOf(way.along, wall.along)) < 0.3)
                    continue;
                const double ahead = crossingOf(way, wall);
                if (ahead > -flush && ahead < way.length && wall.distanceTo(way.at(ahead)) < flush)
                    std::tie(way.length, found) = std::pair(std::max(ahead, 0.0), &wall);
            }
            if (found)
                break;
        }
        return found;
    }

    /// Shortens `way` to the first jamb that faces this one, with a face in line.
    const Jamb* stopAtJamb(Side& way, const Jamb& jamb) const
    {
        const Jamb* found = nullptr;
        const double end = way.length + flush;
        for (const size_t i : m_places.near(way, thickestWall / 2)) {
            const Jamb& other = m_jambs[i];
            const double ahead = way.distanceAlong(other.centre);
            const double offset = std::abs(way.distanceInwards(other.centre));
            const double step = std::abs(other.thickness - jamb.thickness) / 2;
            const bool isAlike =
                std::max(other.thickness, jamb.thickness) <= 2 * std::min(other.thickness, jamb.thickness);
            if (dot(other.outwards, jamb.outwards) < -0.999 && offset < step + flush && isAlike &&
                ahead > (jamb.thickness > 0 ? narrowestDoor : 0) && ahead < (found ? way.length : end))
                std::tie(way.length, found) = std::pair(ahead, &other);
        }
        return found;
    }

    /// By anything but the frames at its ends.
    bool isCrossed(const Side& way) const
    {
        return std::ranges::any_of(m_walls.near(way, 0), [&](size_t i) {
            const double ahead = areParallel(way, m_walls[i]) ? 0 : crossingOf(way, m_walls[i]);
            return ahead > narrowestDoor && ahead < way.length - narrowestDoor && m_walls[i].length > 0.1 &&
                   m_walls[i].distanceTo(way.at(ahead)) < flush;
        });
    }

    /// Those within `reach` of the way's middle that run along it, and at most `overhang` beyond its ends.
    static std::vector<Side> linesAlong(const Side& way, const LineIndex& lines, double reach, double overhang)
    {
        std::vector<Side> found;
        for (const size_t i : lines.near(way, std::max(reach, 0.0))) {
            const auto [from, to] = stretchOn(way, lines[i]);
            if (areParallel(way, lines[i]) && std::abs(way.distanceInwards(middleOf(lines[i]))) < reach &&
                from > -overhang && to < way.length + overhang && to > 0 && from < way.length)
                found.push_back(lines[i]);
        }
        return found;
    }

    static bool cover(const std::vector<Side>& lines, const Side& way)
    {
        std::vector<Stretch> stretches(lines.size());
        std::ranges::transform(lines, stretches.begin(), [&](const Side& line) { return stretchOn(way, line); });
        double covered = 0;
        for (const Stretch& stretch : joined(stretches, 0))
            covered += std::min(stretch.to, way.length) - std::max(stretch.from, 0.0);
        return covered > 0.6 * way.length;
    }

    /// Glass and leaves are one line, or several close together. Two far apart are a thinner wall.
    static bool arePanes(const std::vector<Side>& lines, const Side& way)
    {
        std::vector<Stretch> offsets;
        for (const Side& line : lines)
            if (const double offset = way.distanceInwards(middleOf(line)); line.length > 0.25)
                offsets.push_back({offset, offset});
        const size_t distinct = joined(offsets, 0.002).size();
        return distinct == 1 || joined(offsets, 0.065).size() < distinct;
    }

    std::optional<WallGap> gapAfter(const Jamb& jamb) const
    {
        WallGap gap{lineBetween(jamb.centre, jamb.centre + jamb.outwards)};
        Side& way = gap.middle;
        const Side* wall = stopAtWall(way, jamb);
        const Jamb* opposite = stopAtJamb(way, jamb);
        if ((!wall && !opposite) || way.length < (jamb.thickness > 0 ? narrowestDoor : slack))
            return {};
        gap.thickness = jamb.thickness;
        const bool isTwin = opposite && std::abs(opposite->thickness - jamb.thickness) < 0.01;
        gap.isFilled = cover(linesAlong(way, m_fillings, jamb.thickness / 2 + 0.06, infinity), way);
        if (!gap.isFilled && !m_areWallsOnly) {
            const std::vector<Side> within = linesAlong(way, m_walls, jamb.thickness / 2 - 0.005, 0.2);
            gap.isFilled = cover(within, way);
            if (gap.isFilled && (!arePanes(within, way) || (!isTwin && (!jamb.isClearlyWall() || isCrossed(way)))))
                return {};
        }
        if (!gap.isFilled) {
            const bool isDoorway = isTwin && jamb.thickness <= 0.25 && way.length <= widestDoor &&
                                   (m_areWallsOnly || std::max(jamb.wallLength, opposite->wallLength) > 0.6);
            const bool isWall = opposite ? isDoorway || jamb.isClearlyWall() || opposite->isClearlyWall()
                                         : jamb.isClearlyWall() && jamb.thickness <= 0.35;
            gap.isWide = way.length > (opposite ? widestDoubleDoor : widestDoor);
            if (!isWall || (gap.isWide && !opposite))
                return {};
        }
        const dvec2 across = way.inwards * jamb.thickness / 2.0;
        for (const dvec2& start : {jamb.centre - across, jamb.centre + across}) {
            Side& face = gap.closure.emplace_back(Side{start, way.along, way.inwards, way.length});
            if (!opposite)
                face.length = std::max(crossingOf(face, *wall), 0.0);
        }
        gap.closure.push_back(lineBetween(jamb.centre - across, jamb.centre + across));
        return gap;
    }

    const LineIndex& m_walls;
    const LineIndex& m_fillings;
    bool m_areWallsOnly;
    std::vector<Jamb> m_jambs;
    LineIndex m_places; ///< Of the jambs.
};

} // namespace

std::vector<WallGap> gapsIn(const LineIndex& walls, const LineIndex& fillings, bool areWallsOnly, Effort& effort)
{
    // The plain ones first, lest the pier between two doors be taken for the end of another wall.
    std::vector<WallGap> gaps = GapFinder(walls, fillings, areWallsOnly, effort).find();
    std::erase_if(gaps, [](const WallGap& gap) { return !gap.isFilled; });
    std::vector<Side> mended = walls.lines();
    for (const WallGap& gap : gaps)
        std::ranges::copy(gap.closure, std::back_inserter(mended));
    const LineIndex whole(merged(mended, effort), effort);
    std::ranges::move(GapFinder(whole, fillings, areWallsOnly, effort).find(), std::back_inserter(gaps));
    return gaps;
}

} // namespace lampwright::finding
