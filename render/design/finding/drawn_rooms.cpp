#include "render/design/finding/drawn_rooms.h"

#include "render/design/finding/enclosures.h"
#include "render/design/finding/outlines.h"
#include "render/design/finding/room_names.h"
#include "render/scene/limits.h"
#include "render/scene/rounding.h"

namespace lampwright::finding {
namespace {

constexpr double thickestPartition = 0.7;

/// The closed strokes on layers for rooms, less those round several rooms.
std::vector<Polygon> statedOutlines(const Sheet& sheet, const Enclosures& found, Effort& effort)
{
    std::vector<Polygon> stated;
    if (const auto drawn = sheet.outlines.find(LineRole::Room); drawn != sheet.outlines.end())
        for (const Polygon& outline : drawn->second)
            if (areaOf(outline) >= 1 && 2 * areaOf(outline) > 0.3 * perimeterOf(outline))
                stated.push_back(thinned(outline, 0.002));
    if (stated.empty())
        return {};
    std::vector<std::pair<dvec2, double>> others; // The heart and area of each.
    const auto addOthers = [&](const std::vector<Polygon>& outlines) {
        for (const Polygon& outline : outlines) {
            effort.spend(20 * outline.size() + outline.size() * outline.size() / 4 + stated.size());
            others.emplace_back(heartOf(outline), areaOf(outline));
        }
    };
    addOthers(stated);
    // One alone may well be the building's.
    if (found.hasKnownWalls && stated.size() == 1)
        addOthers(found.outlines);
    std::vector<Polygon> kept;
    for (size_t i = 0; i < stated.size(); ++i) {
        const double area = areaOf(stated[i]);
        double covered = 0;
        int count = 0;
        bool isRepeat = false;
        for (size_t k = 0; k < others.size(); ++k) {
            if (k == i || others[k].second > 1.01 * area || !encloses(stated[i], others[k].first))
                continue;
            const bool isSame = others[k].second > 0.99 * area;
            isRepeat |= isSame && k < i;
            covered += isSame ? 0 : others[k].second;
            count += isSame ? 0 : k < stated.size() ? 2 : 1;
        }
        if (!isRepeat && (count < 2 || covered < area / 2))
            kept.push_back(stated[i]);
    }
    return kept;
}

/// Finds what lies behind rooms' walls.
class WallReader {
public:
    WallReader(const std::vector<DrawnRoom>& rooms, const Sheet& sheet, const Enclosures& found, Effort& effort)
        : m_faces(facesOf(rooms), effort),
          m_openings{{{OpeningType::Door, LineIndex{sheet.linesOf({LineRole::Door}), effort}},
                      {OpeningType::Window, LineIndex{sheet.linesOf({LineRole::Window}), effort}},
                      {OpeningType::Door, LineIndex{middlesOf(found.gaps, true, false), effort}},
                      {OpeningType::Window, LineIndex{middlesOf(found.gaps, true, true), effort}},
                      {OpeningType::Gap, LineIndex{middlesOf(found.gaps, false, false), effort}}}}
    {
    }

    /// Half of the widest partition at least, since an opening reaches through the walls of both rooms.
    std::optional<double> thicknessOf(const Room& room) const
    {
        std::vector<double> gaps;
        for (const Side& wall : sidesOf(room.outline))
            for (const double part : {0.2, 0.5, 0.8})
                if (const std::optional<double> gap = partitionAt(wall, part * wall.length); gap && wall.length > 0.5)
                    gaps.push_back(*gap);
        if (gaps.empty())
            return {};
        std::ranges::sort(gaps);
        return roundedToStep(std::max(gaps[gaps.size() / 2], gaps.back() / 2), 0.001);
    }

    std::vector<Opening> openingsOf(const Room& room) const
    {
        constexpr double narrowest = 0.45;
        std::vector<Opening> openings;
        const std::vector<Side> walls = sidesOf(room.outline);
        for (size_t i = 0; i < walls.size(); ++i) {
            std::vector<Stretch> taken;
            for (const auto& [type, lines] : m_openings) {
                for (const Stretch& drawn : stretchesBehind(walls[i], lines)) {
                    const Stretch free = freePartOf(drawn, taken);
                    // A gap with no room behind it would let the sky in.
                    if (free.length() < narrowest || std::ssize(openings) == limits::roomOpenings ||
                        (type == OpeningType::Gap && !partitionAt(walls[i], (free.from + free.to) / 2)))
                        continue;
                    Opening opening{type, static_cast<double>(i), roundedToStep(free.from + 0.0004, 0.001)};
                    opening.size = dvec2(roundedToStep(free.to - opening.start - 0.0003, 0.001), sizeOf(opening).y);
                    openings.push_back(opening);
                    taken.push_back(free);
                }
            }
        }
        return openings;
    }

private:
    static std::vector<Side> facesOf(const std::vector<DrawnRoom>& rooms)
    {
        std::vector<Side> faces;
        for (const DrawnRoom& drawn : rooms)
            if (!drawn.isDoubtful)
                std::ranges::copy(sidesOf(drawn.room.outline), std::back_inserter(faces));
        return faces;
    }

    static std::vector<Side> middlesOf(const std::vector<WallGap>& gaps, bool areFilled, bool leadOutdoors)
    {
        std::vector<Side> middles;
        for (const WallGap& gap : gaps)
            if (gap.isFilled == areFilled && gap.leadsOutdoors == leadOutdoors)
                middles.push_back(gap.middle);
        return middles;
    }

    static Stretch freePartOf(Stretch stretch, const std::vector<Stretch>& taken)
    {
        for (const Stretch& other : taken) {
            if (other.to <= stretch.from || other.from >= stretch.to)
                continue;
            stretch = other.from - stretch.from > stretch.to - other.to ? Stretch{stretch.from, other.from}
                                                                        : Stretch{other.to, stretch.to};
        }
        return stretch;
    }

    static std::vector<Stretch> stretchesBehind(const Side& wall, const LineIndex& lines)
    {
        constexpr double deepestReveal = 0.5;
        std::vector<Stretch> stretches;
        for (const size_t i : lines.near(wall, deepestReveal)) {
            const double depth = -wall.distanceInwards(middleOf(lines[i]));
            const auto [from, to] = stretchOn(wall, lines[i]);
            if (areParallel(wall, lines[i]) && depth > -0.08 && depth < deepestReveal && to > 0 && from < wall.length)
                stretches.push_back({std::max(from, 0.0), std::min(to, wall.length)});
        }
        return joined(stretches, 0.05);
    }

    /// How far behind that place on the wall the next room begins.
    std::optional<double> partitionAt(const Side& wall, double distance) const
    {
        const dvec2 point = wall.at(distance);
        std::optional<double> nearest;
        for (const size_t i : m_faces.near(point, thickestPartition)) {
            const Side& face = m_faces[i];
            const double gap = -face.distanceInwards(point);
            if (dot(face.inwards, wall.inwards) < -0.99 && gap > -0.005 && gap < nearest.value_or(thickestPartition) &&
                face.distanceTo(point) < std::abs(gap) + 1e-6)
                nearest = std::max(gap, 0.0);
        }
        return nearest;
    }

    LineIndex m_faces;
    std::array<std::pair<OpeningType, LineIndex>, 5> m_openings; ///< The surest first.
};

} // namespace

std::vector<DrawnRoom> roomsDrawnOn(const Underlay& underlay, const Progress& progress)
{
    Effort effort(progress);
    Sheet sheet(*underlay.file.drawing, underlay.scale, effort);
    sheet.labels = namesAmong(sheet.labels);
    const Enclosures found = enclosuresOn(sheet, effort);
    const std::vector<Polygon> stated = statedOutlines(sheet, found, effort);

    std::vector<dvec2> hearts(stated.size());
    std::ranges::transform(stated, hearts.begin(), heartOf);

    std::vector<DrawnRoom> rooms;
    const auto add = [&](const Polygon& outline, bool isStated) {
        effort.spend(outline.size() * (outline.size() + sheet.labels.size()) / 4);
        DrawnRoom drawn;
        drawn.room.outline = outline;
        if (shapeProblemOf(drawn.room))
            return;
        const QString name = nameWithin(outline, sheet.labels);
        drawn.room.name = name.isEmpty() ? "Room" : name;
        drawn.room.use = useCalled(name);
        drawn.room.floor = underlay.position.y;
        const auto isSurplus = [&] {
            const dvec2 heart = heartOf(outline);
            return name.isEmpty() || !found.hasKnownWalls ||
                   std::ranges::any_of(stated, [&](const Polygon& other) { return encloses(other, heart); }) ||
                   std::ranges::any_of(hearts, [&](const dvec2& other) { return encloses(outline, other); });
        };
        drawn.isDoubtful = !isStated && (isOutdoorName(name) || (!stated.empty() && isSurplus()));
        rooms.push_back(drawn);
    };
    for (const Polygon& outline : stated)
        add(outline, true);
    for (const Polygon& outline : found.outlines)
        add(tidied(outline), false);

    const WallReader walls(rooms, sheet, found, effort);
    const UnderlayFrame frame(underlay);
    for (DrawnRoom& drawn : rooms) {
        Room& room = drawn.room;
        room.thickness = walls.thicknessOf(room).value_or(room.thickness);
        room.openings = walls.openingsOf(room);
    }
    std::ranges::stable_sort(rooms, {}, [](const DrawnRoom& drawn) {
        const dvec3 low = round(boundsOf(drawn.room).min);
        return std::pair(low.z, low.x);
    });
    for (DrawnRoom& drawn : rooms) {
        for (dvec2& corner : drawn.room.outline)
            corner = frame.toPlan(sheet.origin + corner / underlay.scale);
        drawn.room.outline = rounded(drawn.room.outline);
    }
    std::erase_if(rooms, [](const DrawnRoom& drawn) { return shapeProblemOf(drawn.room).has_value(); });
    return rooms;
}

} // namespace lampwright::finding
