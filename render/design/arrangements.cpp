#include "render/design/arrangements.h"

#include "render/scene/rounding.h"

#include <numeric>
#include <set>
#include <span>
#include <utility>

namespace lampwright {
namespace {

constexpr double mostPitchRatio = 1.9;
/// From the outer rows to the walls, in pitches. Nearer rows light the walls and corners better.
constexpr std::array wallGaps{0.5, 0.38};

/// In the room's axes.
struct Wing {
    dvec2 low{0};
    dvec2 size{0};
};

std::vector<double> breaksAlong(const Polygon& outline, const PlanFrame& frame, int axis)
{
    constexpr size_t mostBreaks = 40;
    std::vector<double> breaks(outline.size());
    std::ranges::transform(outline, breaks.begin(), [&](const dvec2& corner) { return frame.toLocal(corner)[axis]; });
    std::ranges::sort(breaks);
    const double least = breaks.size() > mostBreaks ? frame.size[axis] / mostBreaks : 0.01;
    std::vector<double> kept;
    for (const double at : breaks)
        if (kept.empty() || at - kept.back() > least)
            kept.push_back(at);
    return kept;
}

/// The largest rectangle within the outline, then the largest in what is left, and so on. Niches are left out.
std::vector<Wing> wingsOf(const Polygon& outline, const PlanFrame& frame)
{
    const std::vector<double> xs = breaksAlong(outline, frame, 0);
    const std::vector<double> ys = breaksAlong(outline, frame, 1);
    std::vector isOpen(ys.size(), std::vector(xs.size(), false));
    for (size_t y = 0; y + 1 < ys.size(); ++y)
        for (size_t x = 0; x + 1 < xs.size(); ++x)
            isOpen[y][x] = encloses(outline, frame.toPlan({(xs[x] + xs[x + 1]) / 2, (ys[y] + ys[y + 1]) / 2}));
    std::vector<Wing> wings;
    while (true) {
        Wing best;
        std::array<size_t, 4> cells{};
        for (size_t first = 0; first < xs.size() * ys.size(); ++first) {
            const size_t left = first % xs.size();
            const size_t top = first / xs.size();
            size_t right = xs.size() - 1;
            for (size_t bottom = top; isOpen[bottom][left]; ++bottom) {
                const std::vector<bool>& row = isOpen[bottom];
                right = std::min<size_t>(right,
                                         std::find(row.begin() + std::ptrdiff_t(left), row.end(), false) - row.begin());
                const dvec2 size(xs[right] - xs[left], ys[bottom + 1] - ys[top]);
                if (std::min(size.x, size.y) > 0.7 && size.x * size.y > best.size.x * best.size.y)
                    std::tie(best, cells) =
                        std::pair(Wing{{xs[left], ys[top]}, size}, std::array{left, right, top, bottom + 1});
            }
        }
        if (best.size.x * best.size.y < 1.5)
            return wings;
        wings.push_back(best);
        for (size_t y = cells[2]; y < cells[3]; ++y)
            for (size_t x = cells[0]; x < cells[1]; ++x)
                isOpen[y][x] = false;
    }
}

class Arranger {
public:
    Arranger(const Polygon& outline, const ArrangementRules& rules)
        : m_outline(outline), m_frame(outline), m_rules(rules)
    {
    }

    std::vector<Arrangement> all() &&
    {
        addSingleGrids();
        if (const std::vector<Wing> wings = m_rules.tile ? std::vector<Wing>() : wingsOf(m_outline, m_frame);
            wings.size() > 1)
            addWingGrids(wings);
        std::ranges::stable_sort(m_found, {},
                                 [](const Arrangement& each) { return std::pair(each.count(), each.untidiness); });
        return std::move(m_found);
    }

private:
    static double unevennessOf(const dvec2& pitch) { return std::max(pitch.x / pitch.y, pitch.y / pitch.x); }

    static dvec2 pitchIn(const Wing& wing, const ivec2& counts, double wallGap)
    {
        return mix(wing.size / (dvec2(counts) - 1.0 + 2 * wallGap), wing.size, equal(counts, ivec2(1)));
    }

    bool fits(const dvec2& local, const dvec2& pitch) const
    {
        const dvec2 place = m_frame.toPlan(local);
        const double depth = depthIn(m_outline, place);
        const auto isInside = [&](const dvec2& corner) { return depthIn(m_outline, m_frame.toPlan(corner)) > 0.01; };
        const dvec2 half = m_rules.fixture / 2.0;
        return depth >= 0.24 * std::min(pitch.x, pitch.y) &&
               (depth > length(half) + 0.01 ||
                std::ranges::all_of(rectangleBetween(local - half, local + half), isInside)) &&
               (!m_rules.isFree || m_rules.isFree(place));
    }

    LightGrid gridOn(const Wing& wing, const ivec2& counts, dvec2 pitch) const
    {
        pitch = {roundedToStep(pitch.x, 1e-3), roundedToStep(pitch.y, 1e-3)};
        const dvec2 middle = wing.low + wing.size / 2.0;
        LightGrid grid{withoutNoise(m_frame.toPlan(middle)), counts, pitch};
        if (any(lessThan(pitch, m_rules.fixture - 1e-6) && greaterThan(counts, ivec2(1))))
            return grid;
        for (int i = 0; i < counts.x * counts.y; ++i)
            if (const dvec2 local =
                    middle + (dvec2(ivec2(i % counts.x, i / counts.x)) - (dvec2(counts) - 1.0) / 2.0) * pitch;
                fits(local, pitch))
                grid.places.push_back(m_frame.toPlan(local));
        return grid;
    }

    void offer(Arrangement arrangement)
    {
        std::erase_if(arrangement.grids, [](const LightGrid& grid) { return grid.places.empty(); });
        std::vector<double> key;
        for (const LightGrid& grid : arrangement.grids)
            for (const int axis : {0, 1})
                key.insert(key.end(), {double(grid.counts[axis]), grid.centre[axis],
                                       grid.counts[axis] > 1 ? grid.pitch[axis] : 0});
        if (const size_t count = arrangement.count();
            count >= m_rules.fewest && count <= m_rules.most && m_seen.insert(key).second)
            m_found.push_back(std::move(arrangement));
    }

    void addSingleGrids()
    {
        const Wing whole{{0, 0}, m_frame.size};
        const double fullness = areaOf(m_outline) / (whole.size.x * whole.size.y);
        const auto most = static_cast<int>(std::min(1.3 * static_cast<double>(m_rules.most) / fullness + 4, 20'000.0));
        // Among many rows, one more or less matters little.
        for (ivec2 counts(1); counts.x <= most; counts.x += 1 + counts.x / 24) {
            for (counts.y = 1; counts.x * counts.y <= most; counts.y += 1 + counts.y / 24) {
                const dvec2 even = whole.size / dvec2(counts);
                // A single row may be as sparse as it likes, as down a corridor, or as close as a line of battens.
                const bool isRow = (counts.y == 1 && even.y < 3) || (counts.x == 1 && even.x < 3);
                if (std::cmp_less(counts.x * counts.y, m_rules.fewest) ||
                    (!isRow && unevennessOf(even) > mostPitchRatio))
                    continue;
                if (const std::optional<double> tile = m_rules.tile) {
                    const dvec2 tiles = even / *tile;
                    for (const dvec2& steps : rectangleBetween(max(floor(tiles), 1.0), ceil(tiles)))
                        offer({{gridOn(whole, counts, steps * *tile)}, unevennessOf(steps) + distance(steps, tiles)});
                    continue;
                }
                for (const double gap : wallGaps)
                    offer({{gridOn(whole, counts, pitchIn(whole, counts, gap))}, unevennessOf(even) - gap});
                // Where the outline is no rectangle, a small grid may sit better off centre.
                if (fullness < 0.95 && counts.x * counts.y <= 36)
                    for (const dvec2& shift : rectangleBetween(-even / 5.0, even / 5.0))
                        offer({{gridOn({shift, whole.size}, counts, even)}, 3 + unevennessOf(even)});
            }
        }
    }

    void addWingGrids(const std::vector<Wing>& wings)
    {
        const double densest = std::sqrt(areaOf(m_outline) / static_cast<double>(m_rules.most)) / 3;
        for (int step = 0; step < 160; ++step) {
            const double wanted = densest * std::pow(1.03, step);
            for (const double stretch : {1.0, 0.8, 1.25}) {
                for (const double gap : wallGaps) {
                    Arrangement arrangement{.untidiness = 2 + std::abs(std::log(stretch)) - gap};
                    const auto countsIn = [&](const Wing& wing) {
                        return ivec2(max(round(wing.size / (wanted * dvec2(stretch, 1 / stretch))), 1.0));
                    };
                    size_t total = 0;
                    for (const Wing& wing : wings)
                        total += static_cast<size_t>(countsIn(wing).x) * countsIn(wing).y;
                    for (const Wing& wing :
                         total <= m_rules.most && total >= m_rules.fewest ? wings : std::span<const Wing>())
                        arrangement.grids.push_back(gridOn(wing, countsIn(wing), pitchIn(wing, countsIn(wing), gap)));
                    offer(std::move(arrangement));
                }
            }
        }
    }

    const Polygon& m_outline;
    PlanFrame m_frame;
    const ArrangementRules& m_rules;
    std::set<std::vector<double>> m_seen;
    std::vector<Arrangement> m_found;
};

} // namespace

std::vector<dvec2> Arrangement::places() const
{
    std::vector<dvec2> all;
    for (const LightGrid& grid : grids)
        all.insert(all.end(), grid.places.begin(), grid.places.end());
    return all;
}

size_t Arrangement::count() const
{
    return std::transform_reduce(grids.begin(), grids.end(), size_t{0}, std::plus(),
                                 [](const LightGrid& grid) { return grid.places.size(); });
}

std::vector<Arrangement> arrangementsIn(const Polygon& outline, const ArrangementRules& rules)
{
    return Arranger(outline, rules).all();
}

} // namespace lampwright
