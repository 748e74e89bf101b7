#include "render/trace/year/daylight_shares.h"

#include "render/rays/parallel.h"
#include "render/scene/color.h"

#include <atomic>
#include <bit>
#include <numeric>

namespace lampwright {
namespace {

/// A daylight factor below this, as a fraction, needs no smaller an error than this one does.
constexpr double dimFactor = 0.003;
constexpr size_t groupsForSurvey = 32;

/// Orders them so that each group, and each run of groups, lies close together and faces one way.
void orderByNeighbours(std::span<size_t> order, const std::vector<MeterPoint>& points)
{
    if (order.size() <= laneCount)
        return;
    constexpr double metresForTurn = 3;
    const auto coordinate = [&](size_t point, int axis) {
        return axis < 3 ? points[point].position[axis] : metresForTurn * points[point].normal[axis - 3];
    };
    std::array<double, 6> extents{};
    for (int axis = 0; axis < 6; ++axis) {
        const auto [low, high] = std::ranges::minmax(order, {}, [&](size_t point) { return coordinate(point, axis); });
        extents[axis] = coordinate(high, axis) - coordinate(low, axis);
    }
    const auto widest = static_cast<int>(std::ranges::max_element(extents) - extents.begin());
    std::ranges::stable_sort(order, {}, [&](size_t point) { return coordinate(point, widest); });
    const size_t half = std::bit_ceil(order.size()) / 2;
    orderByNeighbours(order.first(half), points);
    orderByNeighbours(order.subspan(half), points);
}

DaylightShares::Runs overcastRunsOf(const PatchWalk& walk, size_t lane, bool withDirect)
{
    DaylightShares::Runs runs{};
    for (size_t run = 0; run < runs.size(); ++run)
        runs[run] = (walk.bounced().overcast[run][lane] + (withDirect ? walk.direct().overcast[run][lane] : 0)) /
                    walk.pathsPerRun();
    return runs;
}

float relativeErrorOf(const DaylightShares::Runs& runs)
{
    const dvec2 result = meanAndErrorOf(runs);
    return result.y > 0 ? static_cast<float>(result.y / std::max(result.x, result.y)) : 0;
}

/// The matrix product. Two skies at once keep the processor's adders busy, and their sums still fit its registers.
std::vector<Lanes> productOf(std::span<const unsigned> patches, std::span<const Lanes> shares,
                             std::span<const PatchedSky> skies)
{
    std::vector<Lanes> lux(skies.size());
    for (size_t first = 0; first < skies.size(); first += 2) {
        const size_t second = std::min(first + 1, skies.size() - 1);
        Lanes firstSum{};
        Lanes secondSum{};
        for (size_t i = 0; i < patches.size(); ++i) {
            const float firstLuminance = skies[first].luminance[patches[i]];
            const float secondLuminance = skies[second].luminance[patches[i]];
#pragma omp simd
            for (size_t lane = 0; lane < laneCount; ++lane) {
                firstSum[lane] += firstLuminance * shares[i][lane];
                secondSum[lane] += secondLuminance * shares[i][lane];
            }
        }
        lux[first] = firstSum;
        lux[second] = secondSum;
    }
    return lux;
}

} // namespace

dvec2 meanAndErrorOf(const DaylightShares::Runs& runs)
{
    constexpr double count = PatchWalk::runs;
    const double mean = std::reduce(runs.begin(), runs.end()) / count;
    double squares = 0;
    for (const double run : runs)
        squares += (run - mean) * (run - mean);
    return {mean, std::sqrt(squares / (count * (count - 1)))};
}

ShareGoal::ShareGoal(double percent, size_t pointCount) : precision(percent / 100)
{
    const double effort = std::pow(2 / percent, 2);
    const auto pathsFor = [&](double inAll, double least) {
        const double paths = effort * std::max(inAll / static_cast<double>(pointCount + 1), least);
        return std::bit_floor(static_cast<unsigned>(std::clamp(paths, 256.0, 0x1p24)));
    };
    leastPaths = std::min(pathsFor(0x1p17, 512), 1U << 16U);
    mostPaths = pathsFor(0x1p24, 8192);
}

DaylightShares::DaylightShares(std::shared_ptr<const RayScene> rays, std::vector<MeterPoint> points,
                               const ShareGoal& goal, const Progress& progress, const std::vector<bool>& isFine)
    : m_rays(std::move(rays)),
      m_points(std::move(points)),
      m_order(m_points.size()),
      m_places(m_points.size()),
      m_groups((m_points.size() + laneCount - 1) / laneCount)
{
    std::iota(m_order.begin(), m_order.end(), 0);
    orderByNeighbours(m_order, m_points);
    std::vector<Sensor> sensors;
    for (const size_t point : m_order) {
        m_places[point] = sensors.size();
        m_groups[sensors.size() / laneCount].sensors.push_back(m_points[point].sensorIn(*m_rays));
        sensors.push_back(m_points[point].sensorIn(*m_rays));
    }
    std::atomic<size_t> done = 0;
    for (size_t first = 0; first < m_groups.size(); first += groupsForSurvey) {
        const std::span<const Sensor> rest = std::span(sensors).subspan(first * laneCount);
        const Survey survey(*m_rays, rest.first(std::min(rest.size(), groupsForSurvey * laneCount)), true,
                            scoutCount / 4);
        tbb::parallel_for(first, std::min(first + groupsForSurvey, m_groups.size()), [&](size_t group) {
            trace(group, *survey.apertures, goal, isFine, progress.stop);
            progress.report(static_cast<double>(++done) / static_cast<double>(m_groups.size()));
        });
    }
    progress.report(1);
}

void DaylightShares::trace(size_t index, std::span<const Aperture> apertures, const ShareGoal& goal,
                           const std::vector<bool>& isFine, const std::stop_token& stop)
{
    Group& group = m_groups[index];
    PatchWalk walk(*m_rays, apertures, group.sensors, static_cast<std::uint32_t>(index));
    const auto finenessOf = [&](size_t point) { return !isFine.empty() && isFine[point] ? 8 : 1; };
    for (unsigned paths = goal.leastPaths; paths <= goal.mostPaths; paths *= 2) {
        while (walk.pathsPerRun() * PatchWalk::runs < paths) {
            Progress{stop}.report(0);
            walk.advance();
        }
        // An error from so few runs is itself rough, so the group meets the goal as a whole, and each point loosely.
        double squares = 0;
        double worst = 0;
        for (size_t lane = 0; lane < group.sensors.size(); ++lane) {
            const dvec2 factor = meanAndErrorOf(overcastRunsOf(walk, lane, true));
            const double excess = factor.y / (goal.precision * std::max(factor.x, dimFactor));
            group.isSettled[lane] = excess <= 2;
            const double fineExcess = excess * finenessOf(pointsIn(index)[lane]);
            squares += fineExcess * fineExcess;
            worst = std::max(worst, fineExcess);
        }
        if (squares <= static_cast<double>(group.sensors.size()) && worst <= 2)
            break;
    }
    group.keep(walk);
}

void DaylightShares::Group::keep(const PatchWalk& walk)
{
    const double scale = 1.0 / (walk.pathsPerRun() * PatchWalk::runs);
    bounced.resize(patchCount);
    for (unsigned patch = 0; patch < patchCount; ++patch) {
        Lanes all{};
        for (size_t lane = 0; lane < laneCount; ++lane) {
            bounced[patch][lane] = static_cast<float>(scale * walk.bounced().patches[patch][lane]);
            all[lane] = static_cast<float>(scale * walk.direct().patches[patch][lane]) + bounced[patch][lane];
        }
        if (all == Lanes{})
            continue;
        seenPatches.push_back(patch);
        shares.push_back(all);
        if (patch == groundPatch)
            groundShare = all;
    }
    for (size_t lane = 0; lane < laneCount; ++lane) {
        overcast[lane] = overcastRunsOf(walk, lane, true);
        error[lane] = relativeErrorOf(overcast[lane]);
        bouncedError[lane] = relativeErrorOf(overcastRunsOf(walk, lane, false));
    }
    rayCount = walk.rayCount();
}

bool DaylightShares::isFor(const std::shared_ptr<const RayScene>& rays, std::span<const MeterPoint> points) const
{
    return rays == m_rays && std::ranges::equal(points, m_points);
}

std::uint64_t DaylightShares::rayCount() const
{
    return std::transform_reduce(m_groups.begin(), m_groups.end(), std::uint64_t{0}, std::plus(),
                                 std::mem_fn(&Group::rayCount));
}

DaylightShares::Runs DaylightShares::daylightFactorAt(size_t point, double ground) const
{
    const Group& group = m_groups[m_places[point] / laneCount];
    const size_t lane = m_places[point] % laneCount;
    Runs runs = group.overcast[lane];
    for (double& run : runs)
        run += (ground - usualGround) / pi * group.groundShare[lane];
    return runs;
}

bool DaylightShares::isSettled(size_t point) const
{
    return m_groups[m_places[point] / laneCount].isSettled[m_places[point] % laneCount];
}

std::span<const size_t> DaylightShares::pointsIn(size_t group) const
{
    return std::span(m_order).subspan(group * laneCount, m_groups[group].sensors.size());
}

std::vector<double> DaylightShares::luxUnder(const PatchedSky& sky) const
{
    std::vector<double> lux(m_points.size());
    for (size_t group = 0; group < m_groups.size(); ++group) {
        const GroupLux own = luxIn(group, {&sky, 1});
        for (size_t lane = 0; const size_t point : pointsIn(group)) {
            lux[point] = own.diffuse[0][lane] + own.sun[0][lane];
            ++lane;
        }
    }
    return lux;
}

DaylightShares::GroupLux DaylightShares::luxIn(size_t index, std::span<const PatchedSky> skies) const
{
    const Group& group = m_groups[index];
    GroupLux lux{productOf(group.seenPatches, group.shares, skies), sunIn(group, skies)};
    Lanes fromSky{};
    Lanes fromSun{};
    for (size_t i = 0; i < skies.size(); ++i) {
        Lanes bounced{};
        for (const auto& [patch, brightness] : skies[i].sunPatches)
            for (size_t lane = 0; lane < laneCount; ++lane)
                bounced[lane] += brightness * group.bounced[patch][lane];
        for (size_t lane = 0; lane < laneCount; ++lane) {
            fromSky[lane] += lux.diffuse[i][lane];
            fromSun[lane] += bounced[lane];
            lux.diffuse[i][lane] = std::max(lux.diffuse[i][lane] + bounced[lane], 0.0F);
        }
    }
    // In a year the sun passes through about a quarter of the patches, and so of the paths.
    for (size_t lane = 0; lane < laneCount; ++lane)
        if (const float sum = fromSky[lane] + fromSun[lane]; sum > 0)
            lux.error[lane] = (group.error[lane] * fromSky[lane] + 2 * group.bouncedError[lane] * fromSun[lane]) / sum;
    return lux;
}

std::vector<Lanes> DaylightShares::sunIn(const Group& group, std::span<const PatchedSky> skies) const
{
    std::vector<Lanes> lux(skies.size());
    std::array<Segment, laneCount> rays;
    std::array<vec3, laneCount> passed;
    const size_t count = group.sensors.size();
    for (size_t i = 0; i < skies.size(); ++i) {
        const PatchedSky& sky = skies[i];
        if (sky.sunlight <= 0)
            continue;
        for (size_t lane = 0; lane < count; ++lane)
            rays[lane] = {group.sensors[lane].rebound, sky.towardsSun};
        m_rays->transmittance(std::span(rays).first(count), passed);
        for (size_t lane = 0; lane < count; ++lane)
            lux[i][lane] = sky.sunlight * std::max(dot(group.sensors[lane].normal, sky.towardsSun), 0.0F) *
                           luminance(passed[lane]);
    }
    return lux;
}

} // namespace lampwright
