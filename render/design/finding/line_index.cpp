#include "render/design/finding/line_index.h"

#include "render/scene/limits.h"

namespace lampwright::finding {
namespace {

constexpr double cellSide = 0.5;
constexpr double sampleStep = cellSide / 2;

template <typename T>
void dropRepeats(std::vector<T>& values)
{
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

} // namespace

Side lineBetween(const dvec2& from, const dvec2& to)
{
    const double length = distance(from, to);
    const dvec2 along = length > 0 ? (to - from) / length : dvec2(1, 0);
    return {from, along, quarterTurned(along), length};
}

Stretch stretchOn(const Side& line, const Side& other)
{
    const double first = line.distanceAlong(other.from);
    const double last = line.distanceAlong(endOf(other));
    return {std::min(first, last), std::max(first, last)};
}

std::vector<Stretch> joined(std::vector<Stretch> stretches, double gap)
{
    std::ranges::sort(stretches, {}, &Stretch::from);
    std::vector<Stretch> result;
    for (const Stretch& stretch : stretches) {
        if (result.empty() || stretch.from > result.back().to + gap)
            result.push_back(stretch);
        result.back().to = std::max(result.back().to, stretch.to);
    }
    return result;
}

void Effort::spend(size_t steps)
{
    constexpr qint64 stepsPerReport = 200'000;
    m_spent += static_cast<qint64>(steps);
    if (m_spent < m_nextReport)
        return;
    if (m_spent > limits::planEffort)
        throw Error("there are too many lines to find rooms among. Save the plan with just its walls, doors and "
                    "windows, or check its unit");
    m_nextReport = m_spent + stepsPerReport;
    m_progress.report(std::sqrt(static_cast<double>(m_spent) / limits::planEffort));
}

LineIndex::LineIndex(std::vector<Side> lines, Effort& effort) : m_lines(std::move(lines)), m_effort(effort)
{
    for (size_t i = 0; i < m_lines.size(); ++i) {
        const std::vector<quint64> cells = cellsAlong(m_lines[i], 0);
        effort.spend(20 * cells.size());
        for (const quint64 cell : cells)
            m_cells[cell].push_back(i);
    }
}

std::vector<quint64> LineIndex::cellsAlong(const Side& line, double reach) const
{
    const int steps = 1 + static_cast<int>(line.length / sampleStep);
    std::vector<quint64> cells;
    for (int step = 0; step < steps; ++step) {
        const dvec2 from = line.at(line.length * step / steps);
        const dvec2 to = line.at(line.length * (step + 1) / steps);
        const ivec2 low(floor((min(from, to) - reach) / cellSide));
        const ivec2 high(floor((max(from, to) + reach) / cellSide));
        for (int x = low.x; x <= high.x; ++x)
            for (int y = low.y; y <= high.y; ++y)
                cells.push_back(quint64{static_cast<quint32>(x)} << 32 | static_cast<quint32>(y));
    }
    m_effort.spend(cells.size());
    dropRepeats(cells);
    return cells;
}

std::vector<size_t> LineIndex::near(const Side& line, double reach) const
{
    std::vector<size_t> found;
    for (const quint64 cell : cellsAlong(line, reach))
        if (const auto entry = m_cells.find(cell); entry != m_cells.end())
            found.insert(found.end(), entry->second.begin(), entry->second.end());
    m_effort.spend(found.size());
    dropRepeats(found);
    return found;
}

double LineIndex::distanceTo(const dvec2& point, double reach) const
{
    double nearest = reach;
    for (const size_t i : near(point, reach))
        nearest = std::min(nearest, m_lines[i].distanceTo(point));
    return nearest;
}

std::vector<Side> merged(std::vector<Side> lines, Effort& effort)
{
    constexpr double sideways = 0.002;
    std::erase_if(lines, [](const Side& line) { return line.length < 1e-6; });
    std::ranges::stable_sort(lines, std::greater(), &Side::length);
    const LineIndex index(std::move(lines), effort);
    std::vector<bool> isTaken(index.lines().size());
    std::vector<Side> runs;
    for (size_t first = 0; first < isTaken.size(); ++first) {
        if (isTaken[first])
            continue;
        isTaken[first] = true;
        Side run = index[first];
        for (std::vector<size_t> fresh{first}; !fresh.empty();) {
            const std::vector<size_t> near = index.near(index[fresh.back()], 2 * slack);
            fresh.pop_back();
            for (const size_t i : near) {
                const Side& line = index[i];
                const Stretch stretch = stretchOn(run, line);
                if (isTaken[i] || std::abs(run.distanceInwards(line.from)) > sideways ||
                    std::abs(run.distanceInwards(endOf(line))) > sideways || stretch.to < -2 * slack ||
                    stretch.from > run.length + 2 * slack)
                    continue;
                isTaken[i] = true;
                if (stretch.from >= 0 && stretch.to <= run.length)
                    continue;
                const bool isForwards = dot(run.along, line.along) > 0;
                run = lineBetween(stretch.from >= 0 ? run.from : line.at(isForwards ? 0 : line.length),
                                  stretch.to <= run.length ? endOf(run) : line.at(isForwards ? line.length : 0));
                fresh.push_back(i);
            }
        }
        runs.push_back(run);
    }
    return runs;
}

} // namespace lampwright::finding
