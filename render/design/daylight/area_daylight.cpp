#include "render/design/daylight/area_daylight.h"

namespace lampwright {
namespace {

constexpr double sunnyHours = 250;
/// How far a settled figure's range may reach from it: in percentage points for the year, and as a part of a daylight
/// factor, or in points for a small one.
constexpr double settledYearReach = 2;
constexpr double settledFactorPart = 0.05;
constexpr double settledFactorReach = 0.02;

using DaylightPoints = std::span<const DaylightPoint>;

template <typename ValueAt>
double meanOverArea(DaylightPoints points, const ValueAt& valueAt)
{
    dvec2 sums(0);
    for (const DaylightPoint& point : points)
        sums += point.weight * dvec2(valueAt(point), 1);
    return sums.x / sums.y;
}

/// `through` takes each point's value first, and must not fall as that rises.
template <typename Through = std::identity>
Ranged rangedMeanOf(DaylightPoints points, Ranged PointYear::* member, const Through& through = {})
{
    const auto meanOf = [&](double Ranged::* end) {
        return meanOverArea(points, [&](const DaylightPoint& point) { return through(point.year.*member.*end); });
    };
    return {meanOf(&Ranged::value), meanOf(&Ranged::low), meanOf(&Ranged::high)};
}

Ranged areaReaching(DaylightPoints points, Ranged PointYear::* member, double least)
{
    return rangedMeanOf(points, member, [least](double value) { return value >= least ? 100.0 : 0.0; });
}

Ranged rangeOfRuns(const DaylightShares::Runs& runs)
{
    const dvec2 result = meanAndErrorOf(runs);
    return {result.x, std::max(result.x - 2 * result.y, 0.0), result.x + 2 * result.y};
}

/// The mean, the median and the least.
std::array<Ranged, 3> factorsOf(DaylightPoints points)
{
    // Neighbours share paths, so the mean's error comes from whole runs.
    DaylightShares::Runs mean{};
    for (size_t run = 0; run < mean.size(); ++run)
        mean[run] = meanOverArea(points, [run](const DaylightPoint& point) { return point.runs[run]; });

    std::vector<const DaylightPoint*> rising;
    double whole = 0;
    for (const DaylightPoint& point : points) {
        if (point.weight > 0)
            rising.push_back(&point);
        whole += point.weight;
    }
    std::ranges::stable_sort(rising, {}, &DaylightPoint::factor);
    const auto runsAt = [&](double weight) {
        size_t i = 0;
        for (; i + 1 < rising.size() && weight > rising[i]->weight; ++i)
            weight -= rising[i]->weight;
        return rising[i]->runs;
    };
    DaylightShares::Runs median = runsAt(whole / 2 - 1e-9);
    std::ranges::transform(median, runsAt(whole / 2 + 1e-9), median.begin(),
                           [](double lower, double upper) { return (lower + upper) / 2; });
    return {rangeOfRuns(mean), rangeOfRuns(median), rangeOfRuns(rising[0]->runs)};
}

DaylightLevel levelOf(DaylightPoints points, double Ranged::* end)
{
    constexpr std::array<std::pair<double, double>, 3> luxOnHalfAndMost{{{300, 100}, {500, 300}, {750, 500}}};
    const auto reaches = [&](double lux, double percent) {
        return areaReaching(points, &PointYear::medianLux, lux).*end >= percent - 1e-9;
    };
    return static_cast<DaylightLevel>(std::ranges::count_if(
        luxOnHalfAndMost, [&](const auto& lux) { return reaches(lux.first, 50) && reaches(lux.second, 95); }));
}

} // namespace

QString DaylightFigure::text(const QLocale& locale) const
{
    return (isSettled ? "" : "≈") + locale.toString(value, 'f', *kind->decimals);
}

QString DaylightFigure::rangeText(const QLocale& locale) const
{
    return locale.toString(low, 'f', *kind->decimals) + "–" + locale.toString(high, 'f', *kind->decimals);
}

QString nameOf(DaylightLevel level)
{
    constexpr std::array names{"none", "minimum", "medium", "high"};
    return names[static_cast<size_t>(level)];
}

const DaylightFigure* AreaDaylight::find(const FigureKind& kind) const
{
    const auto found = std::ranges::find(figures, &kind, &DaylightFigure::kind);
    return found == figures.end() ? nullptr : &*found;
}

bool AreaDaylight::isSettled() const
{
    return std::ranges::all_of(mainDaylightKinds,
                               [this](const FigureKind* kind) { return !find(*kind) || find(*kind)->isSettled; });
}

QString AreaDaylight::levelText() const
{
    return (isLevelSettled ? "" : "≈") + nameOf(level);
}

void AreaDaylight::sumUp(bool isSceneInDoubt, bool isYearInDoubt)
{
    // Where many points hit the cap, their errors cannot be believed either.
    const bool isSound = !isSceneInDoubt && meanOverArea(points, std::mem_fn(&DaylightPoint::isSettled)) >= 0.9;
    const auto add = [&](const FigureKind& kind, const Ranged& range, double reach) {
        const bool isNarrow = std::max(range.high - range.value, range.value - range.low) <= reach;
        figures.push_back({range, &kind, isSound && isNarrow});
    };
    const auto addFactor = [&](const FigureKind& kind, const Ranged& range) {
        add(kind, range, std::max(settledFactorPart * range.value, settledFactorReach));
    };
    const auto [mean, median, least] = factorsOf(points);
    addFactor(figures::daylightFactor, mean);
    addFactor(figures::medianFactor, median);
    addFactor(figures::leastFactor, least);
    if (!hasYear())
        return;

    const double reach = isYearInDoubt ? -1 : settledYearReach;
    const double sunny =
        meanOverArea(points, [](const DaylightPoint& point) { return point.year.sunHours > sunnyHours ? 100 : 0; });
    add(figures::da, rangedMeanOf(points, &PointYear::autonomy), reach);
    add(figures::sda, areaReaching(points, &PointYear::autonomy, 50), reach);
    add(figures::ase, {sunny, sunny, sunny}, reach);
    add(figures::udi, rangedMeanOf(points, &PointYear::useful), reach);
    add(figures::udiBelow, rangedMeanOf(points, &PointYear::tooDark), reach);
    add(figures::udiAbove, rangedMeanOf(points, &PointYear::tooBright), reach);
    level = levelOf(points, &Ranged::value);
    isLevelSettled = isSound && !isYearInDoubt && levelOf(points, &Ranged::low) == levelOf(points, &Ranged::high);
}

} // namespace lampwright
