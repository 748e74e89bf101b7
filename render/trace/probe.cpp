#include "render/trace/probe.h"

#include <bit>
#include <ranges>

namespace lampwright {
namespace {

// Paths in each run: before the error is believed, and for a sample.
constexpr unsigned trustedPaths = 32;
constexpr unsigned samplePathsPerRun = 4;

// Parts of the variance allowed: for shadow rays, which are cheap and converge fast, and at most for kept tallies.
constexpr double directBudget = 0.15;
constexpr double keptBudget = 0.88;

template <typename Tallies>
Tally::Mix totalOf(Tallies&& tallies)
{
    Tally::Mix total;
    for (const Tally& tally : tallies) {
        total.lux += tally.mix().lux;
        total.bouncedLux += tally.mix().bouncedLux;
        total.directVariance += tally.mix().directVariance;
        total.pathVariance += tally.mix().pathVariance;
        total.photonVariance += tally.mix().photonVariance;
        total.blurredLux += tally.mix().blurredLux;
    }
    return total;
}

double allowedVariance(double lux, const ProbeGoal& goal)
{
    return std::pow(std::max(goal.precision * lux, goal.negligible), 2);
}

/// Noise well below what the blur leaves in doubt is not worth removing.
double worthwhileVariance(const Tally::Mix& total, const ProbeGoal& goal)
{
    return std::max(allowedVariance(total.lux, goal),
                    total.blurredLux > goal.precision * total.lux ? std::pow(total.blurredLux / 8, 2) : 0);
}

bool isTrusted(const Tally& tally, const ProbeGoal& goal)
{
    return !tally.isEmpty() && (goal.bounces == 0 || tally.pathsPerRun() >= trustedPaths) && !tally.lacksPhotons();
}

bool canGoOn(const Tally& tally, const ProbeGoal& goal)
{
    return tally.rayCount() < goal.mostRays && !tally.isEndless();
}

/// Enough paths to divide the variance by `excess`, rounded to a count at which the sequence is well spread.
unsigned pathsFor(unsigned paths, double excess)
{
    const auto wanted = static_cast<unsigned>(paths * std::clamp(std::pow(excess, 0.85), 1.2, 4.0));
    const unsigned step = std::bit_floor(wanted) / 4;
    return (wanted + step - 1) / step * step;
}

} // namespace

ProbeGoal::ProbeGoal(const MeasureOptions& options, size_t pointCount)
    : bounces(options.bounces.value_or(allBounces)), precision(options.precision / 100)
{
    const double usualCap = std::max(0x1p23, 0x1p27 / static_cast<double>(std::max<size_t>(pointCount, 1)));
    const double finer = std::max(1.0, MeasureOptions().precision / options.precision);
    mostRays = static_cast<std::uint64_t>(std::min(usualCap * finer * finer, 0x1p27));
}

void Probe::refine(std::span<const LightBatch> batches, const ProbeGoal& goal, const std::stop_token& stop)
{
    if (point.isSample) {
        for (size_t i = 0; i < tallies.size(); ++i) {
            if (goal.bounces > 0 && tallies[i].pathsPerRun() == 0)
                tallies[i].refinePaths(batches[i], goal.bounces, samplePathsPerRun, stop);
            if (tallies[i].isEmpty())
                tallies[i].refineDirect(batches[i], goal.bounces, leastShadowRays);
        }
        resting = true;
        return;
    }
    const double lux = totalOf(tallies).lux;
    const double limit = worthwhileVariance(totalOf(tallies), goal);
    if (totalOf(tallies | std::views::filter(&Tally::kept)).variance() > keptBudget * limit)
        for (Tally& tally : tallies)
            tally.kept = false;
    const Tally::Mix total = totalOf(tallies | std::views::filter(std::not_fn(&Tally::kept)));
    const double keptVariance = totalOf(tallies).variance() - total.variance();
    const double allowed = std::max(goal.margin * goal.margin * limit - keptVariance, (1 - keptBudget) * limit);
    const bool tooNoisy = total.variance() > allowed;
    const bool allTrusted = std::ranges::all_of(tallies, [&](const Tally& tally) { return isTrusted(tally, goal); });
    const auto trustedRays = static_cast<unsigned>(std::clamp(1.25 / goal.precision, 16.0, 4096.0));
    const double allowedBounce = allowed - std::min(total.directVariance, directBudget * allowed);
    const auto batchCount = static_cast<double>(std::ranges::count(tallies, false, &Tally::kept));

    bool traced = false;
    for (size_t i = 0; i < tallies.size(); ++i) {
        Tally& tally = tallies[i];
        if (tally.kept)
            continue;
        const Tally::Mix mix = tally.mix();
        const bool isOpen = allTrusted && canGoOn(tally, goal);
        // A point with rays to spare uses them for up to a tenth of the error asked for.
        const bool spare = tally.rayCount() < goal.leastRays;
        const double part = spare ? 0.01 : 1 / batchCount;

        if (tally.isEmpty() || (isOpen && (tooNoisy || spare) && mix.directVariance > part * directBudget * allowed)) {
            tally.refineDirect(batches[i], goal.bounces, trustedRays);
            traced = true;
        }
        // Paths and photons divide the variance so that their work together is least.
        const double excess = spare ? 2 : total.bounceVariance() / allowedBounce;
        const bool wantsMore = isOpen && (tooNoisy || spare) && mix.bounceVariance() > part * allowedBounce;
        const double pathExcess = excess * mix.pathVariance / (tally.pathBudget() * mix.bounceVariance());
        const double photonExcess = excess * mix.photonVariance / ((1 - tally.pathBudget()) * mix.bounceVariance());
        if (tally.lacksPhotons() || (wantsMore && photonExcess > 1)) {
            tally.wantedPhotons = pathsFor(tally.photonsPerRun(), tally.lacksPhotons() ? 4 : photonExcess);
            traced = true;
        }
        const unsigned before = tally.pathsPerRun();
        unsigned paths = before;
        if (before < trustedPaths)
            paths = before == 0 ? firstPathsPerRun : trustedPaths;
        else if (wantsMore && (pathExcess > 1 || !(photonExcess > 1)))
            paths = pathsFor(before, pathExcess);
        else if (isOpen && lux == 0 && before < goal.darkPaths &&
                 std::ranges::any_of(batches[i].weights, [](const dvec3& weight) { return weight != dvec3(0); }))
            paths = goal.darkPaths;
        if (goal.bounces > 0 && paths > before) {
            tally.refinePaths(batches[i], goal.bounces, paths, stop);
            traced = true;
        }
    }
    resting = !traced;
    for (Tally& tally : tallies)
        tally.kept |= resting;
}

void Probe::review(const ProbeGoal& goal)
{
    resting = resting && reading(goal).settled;
}

double Probe::wantedVariance(const ProbeGoal& goal) const
{
    return goal.margin * goal.margin * worthwhileVariance(totalOf(tallies), goal);
}

double Probe::raysAhead(size_t index, const ProbeGoal& goal) const
{
    const Tally& tally = tallies[index];
    if (resting || tally.kept || tally.pathsPerRun() < trustedPaths || !canGoOn(tally, goal))
        return 0;
    if (tally.mix().glintVariance > tally.mix().reducibleVariance())
        return 0;
    return static_cast<double>(tally.pathRays()) *
           std::max(tally.mix().reducibleVariance() / wantedVariance(goal) - 1, 0.0);
}

PointReading Probe::reading(const ProbeGoal& goal) const
{
    const Tally::Mix total = totalOf(tallies);
    const double allowed = allowedVariance(total.lux, goal);
    const bool believed =
        std::ranges::all_of(tallies, [&](const Tally& tally) { return isTrusted(tally, goal) && !tally.isEndless(); });
    const bool isBlurred = total.blurredLux * total.blurredLux > allowed;
    const double doubt = isBlurred ? total.blurredLux * total.blurredLux : 0;
    return {.position = point.position,
            .lux = total.lux,
            .error = std::sqrt(total.variance() + doubt),
            .settled = point.isSample ? std::ranges::none_of(tallies, &Tally::isEmpty)
                                      : believed && !isBlurred && total.variance() <= allowed,
            .sharedError = std::sqrt(total.photonVariance + doubt),
            .isBlurred = isBlurred && !point.isSample,
            .bounced = total.bouncedLux};
}

double Probe::progress(const ProbeGoal& goal) const
{
    if (resting)
        return 1;
    if (std::ranges::any_of(tallies, &Tally::isEmpty))
        return 0;
    const PointReading now = reading(goal);
    return std::min(0.99, goal.margin * goal.margin * allowedVariance(now.lux, goal) / (now.error * now.error));
}

} // namespace lampwright
