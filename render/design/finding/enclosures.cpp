#include "render/design/finding/enclosures.h"

#include "render/design/finding/regions.h"

namespace lampwright::finding {
namespace {

constexpr double widestCavity = 0.55;

/// Tells rooms from the insides of walls, from furniture and from what lies round the building.
class Judge {
public:
    Judge(const std::vector<Side>& lines, const Sheet& sheet, Effort& effort)
        : m_all(regionsBetween(lines, effort)), m_isNamed(m_all.regions.size()), m_walled(m_all.regions.size())
    {
        std::ranges::transform(m_all.regions, std::back_inserter(m_widths), &Region::width);
        effort.spend(sheet.labels.size() * m_all.regions.size() / 8);
        for (const Drawing::Label& label : sheet.labels)
            if (const int region = m_all.at(label.position);
                region >= 0 &&
                (label.isOnRoomLayer || std::ranges::any_of(label.text, [](QChar sign) { return sign.isLetter(); })))
                m_isNamed[region] = true;
        for (const Border& border : m_all.borders)
            for (const int side : {0, 1})
                if (border.regions[side] >= 0 && isCavity(border.regions[1 - side]))
                    m_walled[border.regions[side]] += border.line.length;
    }

    bool isInRoom(const dvec2& point) const { return isRoomy(m_all.at(point)); }

    bool leadsOutdoors(const WallGap& gap) const
    {
        const dvec2 across = gap.middle.inwards * (gap.thickness / 2 + 0.25);
        const int first = m_all.at(middleOf(gap.middle) - across);
        const int second = m_all.at(middleOf(gap.middle) + across);
        const auto surrounds = [&](int outer, int inner) {
            for (int depth = 0; inner >= 0 && depth < 2 && inner != outer; ++depth)
                inner = m_all.regions[inner].parent;
            return inner == outer;
        };
        return first < 0 || second < 0 || (first != second && (surrounds(first, second) || surrounds(second, first)));
    }

    /// Its borders, less those of furniture and dimensions: single lines where walls have two, or round small things.
    std::vector<Side> withoutClutter(const LineIndex& sureWalls) const
    {
        double perimeter = 0;
        double walled = 0;
        for (int i = 0; i < std::ssize(m_walled); ++i) {
            if (isRoomy(i) && m_walled[i] > 0) {
                perimeter += m_all.regions[i].perimeter;
                walled += m_walled[i];
            }
        }
        const bool hasDoubleWalls = walled > 0.35 * perimeter;
        std::vector<Side> kept;
        for (const auto& [line, sides] : m_all.borders) {
            const auto [smaller, larger] = std::minmax(sides[0], sides[1]);
            const bool isSingle = !isCavity(smaller) && !isCavity(larger);
            const bool partsNames = smaller >= 0 && m_isNamed[smaller] && m_isNamed[larger] && isRoomy(smaller);
            const bool isClutter = hasDoubleWalls ? !partsNames : smaller >= 0 && !isRoomy(smaller);
            if (!isSingle || !isClutter || sureWalls.distanceTo(middleOf(line), slack) < slack)
                kept.push_back(line);
        }
        return kept;
    }

    std::vector<Polygon> rooms(bool hasKnownWalls) const
    {
        const std::vector<Region>& regions = m_all.regions;
        // A parent comes after its islands.
        std::vector<double> roomsWithin(regions.size());
        for (int i = 0; i < std::ssize(regions); ++i)
            if (regions[i].parent >= 0)
                roomsWithin[regions[i].parent] += roomsWithin[i] + (isSurelyRoom(i) ? regions[i].area : 0);
        const auto isRoom = [&](int i) {
            const bool isHall = isWalled(i) && (hasKnownWalls || roomsWithin[i] < regions[i].area / 3);
            return isRoomy(i) && (roomsWithin[i] == 0 || isHall);
        };
        std::vector<Polygon> found;
        for (int i = 0; i < std::ssize(regions); ++i) {
            const bool isFurniture = regions[i].parent >= 0 && isRoom(regions[i].parent) && !isSurelyRoom(i);
            if (isRoom(i) && !isFurniture)
                found.push_back(regions[i].outline);
        }
        return found;
    }

private:
    bool isCavity(int i) const { return i >= 0 && m_widths[i] <= widestCavity; }
    bool isWalled(int i) const { return m_walled[i] > 0.6 * perimeterOf(m_all.regions[i].outline); }

    bool isRoomy(int i) const
    {
        return i >= 0 && m_all.regions[i].area >= (m_isNamed[i] ? 1 : 1.3) &&
               m_widths[i] > (m_isNamed[i] ? widestCavity : 0.85);
    }

    /// Too large for a table, or with walls round it.
    bool isSurelyRoom(int i) const
    {
        const Region& region = m_all.regions[i];
        const bool isLarge = region.area > 12 && m_widths[i] > 2;
        return isRoomy(i) && (isLarge || (isWalled(i) && (m_isNamed[i] || region.area > 3)));
    }

    Regions m_all;
    std::vector<double> m_widths;
    std::vector<bool> m_isNamed;
    std::vector<double> m_walled; ///< The length of each one's borders with cavities.
};

void append(std::vector<Side>& lines, const std::vector<Side>& more)
{
    lines.insert(lines.end(), more.begin(), more.end());
}

/// Glass walls, and doors that stand between no jambs, drawn on to what they nearly meet.
std::vector<Side> freeStanding(const Sheet& sheet, const LineIndex& walls, Effort& effort)
{
    constexpr double frameReach = 0.15;
    std::vector<Side> lines = merged(sheet.linesOf({LineRole::Window}), effort);
    append(lines, sheet.shutDoors);
    // Any other line of a door that is drawn with its swing is a frame or a handle.
    if (sheet.shutDoors.empty())
        append(lines, merged(sheet.linesOf({LineRole::Door, LineRole::Opening}), effort));
    std::erase_if(lines, [&](const Side& line) {
        return std::ranges::all_of(std::array{0.1, 0.3, 0.5, 0.7, 0.9}, [&](double part) {
            return walls.distanceTo(line.at(part * line.length), frameReach) < frameReach;
        });
    });
    for (Side& line : lines)
        if (line.length > 2 * frameReach)
            line = lineBetween(line.at(-frameReach), line.at(line.length + frameReach));
    return lines;
}

Enclosures enclosuresBetween(const std::vector<Side>& lines, bool areWalls, const Sheet& sheet, Effort& effort)
{
    using enum LineRole;
    const LineIndex walls(merged(lines, effort), effort);
    const LineIndex fillings(sheet.linesOf({Door, Window, Opening}), effort);
    const bool areWallsOnly = areWalls && !sheet.linesOf({Window, Opening}).empty();
    Enclosures found{{}, gapsIn(walls, fillings, areWallsOnly, effort), areWalls};
    std::vector<Side> all = walls.lines();
    std::vector<Side> sure;
    const auto close = [&](const WallGap& gap) {
        append(all, gap.closure);
        if (gap.thickness > 0)
            append(sure, gap.closure);
    };
    for (const WallGap& gap : found.gaps)
        if (!gap.isWide)
            close(gap);
    const std::vector<Side> glass = freeStanding(sheet, LineIndex(all, effort), effort);
    append(all, glass);
    append(sure, glass);
    constexpr double largestFurniture = 4; // m²
    for (const auto& [role, outlines] : sheet.outlines)
        for (const Polygon& outline : outlines)
            if (!areWalls && areaOf(outline) > largestFurniture)
                append(sure, sidesOf(outline));
    const auto judgeOfAll = [&] {
        Judge first(all, sheet, effort);
        return areWalls ? std::move(first) : Judge(first.withoutClutter(LineIndex(sure, effort)), sheet, effort);
    };
    Judge judge = judgeOfAll();

    // A wide gap is closed only where it leads outdoors.
    std::erase_if(found.gaps, [&](const WallGap& gap) { return gap.isWide && judge.isInRoom(middleOf(gap.middle)); });
    if (std::ranges::any_of(found.gaps, &WallGap::isWide)) {
        for (const WallGap& gap : found.gaps)
            if (gap.isWide)
                close(gap);
        judge = judgeOfAll();
    }
    for (WallGap& gap : found.gaps)
        gap.leadsOutdoors = judge.leadsOutdoors(gap);
    found.outlines = judge.rooms(areWalls);
    return found;
}

} // namespace

Enclosures enclosuresOn(const Sheet& sheet, Effort& effort)
{
    using enum LineRole;
    if (const std::vector<Side> walls = sheet.linesOf({Wall}); !walls.empty())
        if (Enclosures found = enclosuresBetween(walls, true, sheet, effort); !found.outlines.empty())
            return found;
    return enclosuresBetween(sheet.linesOf({Wall, Unknown, Room}), false, sheet, effort);
}

} // namespace lampwright::finding
