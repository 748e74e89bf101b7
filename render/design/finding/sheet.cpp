#include "render/design/finding/sheet.h"

namespace lampwright::finding {
namespace {

constexpr double longestWall = 1000;
constexpr double farthestWall = 1e6;

/// Small curves, as of chairs and basins, need far fewer points than they are drawn with.
Polygon withCoarseCurves(const Polygon& points)
{
    Polygon kept{points.front()};
    for (size_t i = 1; i + 1 < points.size(); ++i)
        if (distance(kept.back(), points[i + 1]) > 0.1 ||
            dot(lineBetween(points[i - 1], points[i]).along, lineBetween(points[i], points[i + 1]).along) < 0.99)
            kept.push_back(points[i]);
    kept.push_back(points.back());
    return kept;
}

/// A wide stroke is a wall, and has two faces.
void addLines(std::vector<Side>& lines, const std::vector<dvec2>& points, double width, bool isClosed)
{
    for (size_t i = 1; i < points.size(); ++i) {
        const Side line = lineBetween(points[i - 1], points[i]);
        if (line.length > longestWall)
            continue;
        if (width < 0.05 || width > 1.5) {
            lines.push_back(line);
            continue;
        }
        const dvec2 from = line.at(i > 1 || isClosed ? -width / 2 : 0);
        const dvec2 to = line.at(line.length + (i + 1 < points.size() || isClosed ? width / 2 : 0));
        const dvec2 across = line.inwards * width / 2.0;
        std::ranges::copy(sidesOf({from - across, to - across, to + across, from + across}), std::back_inserter(lines));
    }
}

class DoorShutter {
public:
    DoorShutter(const Sheet& sheet, Effort& effort) : m_index(gathered(sheet), effort), m_isDropped(m_roles.size()) {}

    /// Nothing where the arc is no door's.
    std::optional<Side> shut(const Drawing::Swing& swing)
    {
        constexpr double leafSlack = 0.09;
        const std::array radii{lineBetween(swing.centre, swing.ends[0]), lineBetween(swing.centre, swing.ends[1])};
        const double radius = radii[0].length;
        if (radius < 0.4 || radius > 1.5 || swing.role == LineRole::Other)
            return {};
        const std::vector<size_t> near = m_index.near(swing.centre, radius + leafSlack);
        std::array<std::vector<size_t>, 2> leaves;
        std::vector<size_t> arc;
        for (const size_t i : near) {
            const Side& line = m_index[i];
            if (m_roles[i] != swing.role && m_roles[i] == LineRole::Wall)
                continue;
            const auto isOnArc = [&](const dvec2& end) {
                return std::abs(distance(end, swing.centre) - radius) < 1e-4;
            };
            if (line.length < 0.26 * radius && isOnArc(line.from) && isOnArc(endOf(line)))
                arc.push_back(i);
            for (size_t end = 0; end < 2; ++end)
                if (line.length > 0.85 * radius && radii[end].distanceTo(line.from) < leafSlack &&
                    radii[end].distanceTo(endOf(line)) < leafSlack)
                    leaves[end].push_back(i);
        }
        if (leaves[0].empty() && leaves[1].empty() && swing.role != LineRole::Door && swing.role != LineRole::Opening)
            return {};
        for (const auto* lines : {&arc, &leaves[0], &leaves[1]})
            for (const size_t i : *lines)
                m_isDropped[i] = true;

        // A shut leaf ends at a wall, and has none beside its middle.
        const auto merit = [&](size_t end) {
            return (leaves[end].empty() ? 1 : 0) + clearanceAt(middleOf(radii[end]), near) -
                   clearanceAt(swing.ends[end], near);
        };
        return radii[merit(1) > merit(0) ? 1 : 0];
    }

    std::map<LineRole, std::vector<Side>> rest() const
    {
        std::map<LineRole, std::vector<Side>> lines;
        for (size_t i = 0; i < m_roles.size(); ++i)
            if (!m_isDropped[i])
                lines[m_roles[i]].push_back(m_index[i]);
        return lines;
    }

private:
    std::vector<Side> gathered(const Sheet& sheet)
    {
        std::vector<Side> all;
        for (const auto& [role, lines] : sheet.lines) {
            all.insert(all.end(), lines.begin(), lines.end());
            m_roles.resize(all.size(), role);
        }
        return all;
    }

    double clearanceAt(const dvec2& point, const std::vector<size_t>& near) const
    {
        double clearance = 0.4;
        for (const size_t i : near)
            if (!m_isDropped[i] && (m_roles[i] == LineRole::Wall || m_roles[i] == LineRole::Unknown))
                clearance = std::min(clearance, m_index[i].distanceTo(point));
        return clearance;
    }

    std::vector<LineRole> m_roles;
    LineIndex m_index;
    std::vector<bool> m_isDropped;
};

} // namespace

Sheet::Sheet(const Drawing& drawing, double metresPerUnit, Effort& effort) : origin((drawing.low + drawing.high) / 2.0)
{
    const auto inMetres = [&](const dvec2& point) { return (point - origin) * metresPerUnit; };
    const auto isInReach = [&](const dvec2& point) { return length(inMetres(point)) < farthestWall; };
    for (const Drawing::Stroke& stroke : drawing.strokes) {
        // Chairs, basins and symbols.
        const bool isSmallAndRound = stroke.role == LineRole::Unknown && stroke.isClosed() &&
                                     stroke.points.size() > 30 && stroke.radius * metresPerUnit < 1;
        if (stroke.role == LineRole::Other || isSmallAndRound || !std::ranges::all_of(stroke.points, isInReach))
            continue;
        effort.spend(10 * stroke.points.size());
        Polygon points(stroke.points.size());
        std::ranges::transform(stroke.points, points.begin(), inMetres);
        addLines(lines[stroke.role], withCoarseCurves(points),
                 stroke.role == LineRole::Room ? 0 : stroke.width * metresPerUnit, stroke.isClosed());
        if (points.size() > 3 && distance(points.front(), points.back()) < slack &&
            stroke.radius * metresPerUnit < longestWall / 2)
            outlines[stroke.role].emplace_back(points.begin(), points.end() - 1);
    }
    for (const Drawing::Label& label : drawing.labels)
        labels.push_back({label.text, inMetres(label.position), label.height * metresPerUnit, label.isOnRoomLayer});

    DoorShutter shutter(*this, effort);
    for (const auto& [centre, ends, role] : drawing.swings)
        if (isInReach(centre))
            if (const auto leaf = shutter.shut({inMetres(centre), {inMetres(ends[0]), inMetres(ends[1])}, role}))
                shutDoors.push_back(*leaf);
    lines = shutter.rest();
    std::ranges::copy(shutDoors, std::back_inserter(lines[LineRole::Door]));
}

std::vector<Side> Sheet::linesOf(std::initializer_list<LineRole> roles) const
{
    std::vector<Side> all;
    for (const LineRole role : roles)
        if (const auto found = lines.find(role); found != lines.end())
            all.insert(all.end(), found->second.begin(), found->second.end());
    return all;
}

} // namespace lampwright::finding
