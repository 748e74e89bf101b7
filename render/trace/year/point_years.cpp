#include "render/trace/year/point_years.h"

#include "render/rays/parallel.h"

#include <atomic>
#include <mutex>

namespace lampwright {
namespace {

/// Working hours, counted in every lane at once.
struct HourCounts {
    /// With the diffuse light as it is, lowered and raised.
    using Three = std::array<Lanes, 3>;

    HourCounts(const DaylightShares::GroupLux& lux, const SkyYear& year)
    {
        for (size_t i = 0; i < year.hours.size(); ++i)
            if (isWorkingHour(year.hours[i]))
                add(lux.diffuse[i], lux.sun[i], lux.error);
    }

    void add(const Lanes& diffuse, const Lanes& sun, const Lanes& error)
    {
        constexpr std::array<float, 3> errors{0, -2, 2};
        for (size_t way = 0; way < errors.size(); ++way) {
#pragma omp simd
            for (size_t lane = 0; lane < laneCount; ++lane) {
                const float lux = sun[lane] + diffuse[lane] * (1 + errors[way] * error[lane]);
                autonomous[way][lane] += lux >= autonomyLux ? 1.0F : 0.0F;
                lit[way][lane] += lux >= leastUsefulLux ? 1.0F : 0.0F;
                tooBright[way][lane] += lux > mostUsefulLux ? 1.0F : 0.0F;
            }
        }
        for (size_t lane = 0; lane < laneCount; ++lane) {
            sunny[lane] += sun[lane] > glaringSunLux ? 1.0F : 0.0F;
            luxHours[lane] += sun[lane] + diffuse[lane];
        }
    }

    PointYear yearIn(size_t lane) const
    {
        const auto partOf = [lane](const Three& counts) {
            return Ranged{100.0 * counts[0][lane] / workingHours, 100.0 * counts[1][lane] / workingHours,
                          100.0 * counts[2][lane] / workingHours};
        };
        const Ranged enough = partOf(lit);
        const Ranged over = partOf(tooBright);
        return {.autonomy = partOf(autonomous),
                .useful = {enough.value - over.value, std::max(enough.low - over.high, 0.0), enough.high - over.low},
                .tooDark = {100 - enough.value, 100 - enough.high, 100 - enough.low},
                .tooBright = over,
                .sunHours = sunny[lane],
                .meanLux = luxHours[lane] / workingHours};
    }

    Three autonomous{};
    Three lit{};
    Three tooBright{};
    Lanes sunny{};
    Lanes luxHours{};
};

Ranged medianLuxIn(const DaylightShares::GroupLux& lux, size_t lane, const SkyYear& year)
{
    if (year.brightest.size() < daylightHours / 2)
        return {};
    std::vector<float> values(year.brightest.size());
    std::ranges::transform(year.brightest, values.begin(),
                           [&](size_t i) { return lux.diffuse[i][lane] + lux.sun[i][lane]; });
    const auto middle = values.begin() + daylightHours / 2 - 1;
    std::ranges::nth_element(values, middle, std::greater());
    return {*middle, *middle * std::max(1 - 2.0 * lux.error[lane], 0.0), *middle * (1 + 2.0 * lux.error[lane])};
}

} // namespace

PointYears pointYearsOf(const DaylightShares& shares, const SkyYear& year, std::span<const AreaPart> parts,
                        const Progress& progress)
{
    PointYears years{std::vector<PointYear>(parts.size()),
                     std::vector<HourlyLux>(parts.empty() ? 0 : parts.back().area + 1)};
    for (HourlyLux& area : years.areas)
        for (const int hour : year.hours)
            area.least[hour] = std::numeric_limits<float>::infinity();
    std::mutex mutex;
    std::atomic<size_t> done = 0;
    tbb::parallel_for(size_t{0}, shares.groupCount(), [&](size_t group) {
        progress.report(static_cast<double>(done++) / static_cast<double>(shares.groupCount()));
        const DaylightShares::GroupLux lux = shares.luxIn(group, year.skies);
        const HourCounts counts(lux, year);
        const std::span<const size_t> points = shares.pointsIn(group);
        for (size_t lane = 0; lane < points.size(); ++lane) {
            years.points[points[lane]] = counts.yearIn(lane);
            years.points[points[lane]].medianLux = medianLuxIn(lux, lane, year);
        }
        const std::scoped_lock lock(mutex);
        for (size_t lane = 0; lane < points.size(); ++lane) {
            const auto [index, weight] = parts[points[lane]];
            HourlyLux& area = years.areas[index];
            for (size_t i = 0; i < year.hours.size(); ++i) {
                const float value = lux.diffuse[i][lane] + lux.sun[i][lane];
                area.mean[year.hours[i]] += weight * value;
                area.least[year.hours[i]] = std::min(area.least[year.hours[i]], value);
            }
        }
    });
    progress.report(1);
    return years;
}

} // namespace lampwright
