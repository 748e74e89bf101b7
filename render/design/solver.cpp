#include "render/design/solver.h"

#include "render/design/dimmer_problem.h"
#include "render/trace/measure.h"

#include <numeric>

namespace lampwright {
namespace {

using Margin = DimmerProblem::Margin;
using Demand = DimmerProblem::Demand;

constexpr double roundingMargin = 2e-5; ///< Covers the dimmers' rounding, where there is no noise to cover.
constexpr double ratioTolerance = 1e-3;
constexpr int mostChecks = 6;

bool isWanted(const Meter& meter, const SolveOptions& options)
{
    return hasTarget(meter) || std::ranges::count(options.ratios, meter.id, &LightRatio::meter) > 0;
}

void checkDemands(const Scene& scene, const SolveOptions& options)
{
    if (options.ratios.empty() && std::ranges::none_of(scene.meters, hasTarget))
        throw Error("there is nothing to solve for: no meter has a \"target\"");
    for (const LightRatio& ratio : options.ratios)
        if (!findById(scene.meters, ratio.meter) || !findById(scene.lights, ratio.key) ||
            !findById(scene.lights, ratio.fill) || ratio.key == ratio.fill || !(ratio.ratio > 0))
            throw Error("a ratio needs a meter, two different lights and a value above 0");
}

/// A few standard errors of the shares, which a fresh measurement's own noise is then unlikely to use up.
std::vector<Margin> marginsFor(const std::vector<MeterReading>& readings)
{
    const auto partOf = [](double error, double lux) {
        return (lux > 0 ? std::min(error / lux, 0.1) : 0) + roundingMargin;
    };
    std::vector<Margin> margins;
    for (const MeterReading& reading : readings) {
        Margin& margin = margins.emplace_back(partOf(4 * reading.meanError, reading.mean));
        for (const PointReading& point : reading.points)
            margin.points.push_back(partOf(4 * point.error, point.lux));
    }
    return margins;
}

/// Raises the margins wherever a measurement still fell short.
void widen(std::vector<Margin>& margins, const std::vector<Meter>& meters, const std::vector<MeterReading>& measured)
{
    for (size_t i = 0; i < meters.size(); ++i) {
        const MeterReading& reading = *std::ranges::find(measured, meters[i].id, &MeterReading::meter);
        const auto deficit = [](double wanted, double reached, double error) {
            return reached > 0 && reached < wanted ? (wanted + error) / reached - 1 + roundingMargin : 0;
        };
        margins[i].mean += deficit(meters[i].target.lux.value_or(0), reading.mean, reading.meanError);
        margins[i].points.resize(reading.points.size());
        for (size_t point = 0; point < reading.points.size(); ++point)
            margins[i].points[point] += deficit(meters[i].target.uniformity.value_or(0) * reading.mean,
                                                reading.points[point].lux, reading.points[point].error);
    }
}

std::vector<Shortfall> shortfallsOf(const std::vector<Meter>& meters, const std::vector<MeterReading>& readings)
{
    std::vector<Shortfall> shortfalls;
    for (size_t i = 0; i < meters.size(); ++i) {
        const MeterTarget& target = meters[i].target;
        if (readings[i].mean < target.lux.value_or(0))
            shortfalls.push_back({meters[i].id, Shortfall::Kind::Lux, *target.lux, readings[i].mean});
        if (readings[i].uniformity < target.uniformity.value_or(0))
            shortfalls.push_back({meters[i].id, Shortfall::Kind::Uniformity, *target.uniformity, readings[i].uniformity,
                                  std::ranges::min(readings[i].points, {}, &PointReading::lux).position});
    }
    return shortfalls;
}

double reachedRatio(const LightRatio& ratio, const MeterShares& shares)
{
    const auto totalOf = [&](Id light) {
        const std::vector<double> lux = shares.shareOf(ratio.meter, light);
        return std::reduce(lux.begin(), lux.end());
    };
    return totalOf(ratio.key) > 0 ? totalOf(ratio.key) / totalOf(ratio.fill) : 0;
}

} // namespace

Solution solve(const Scene& scene, const SolveOptions& options, const Progress& progress)
{
    checkDemands(scene, options);
    Scene wanted = scene;
    std::erase_if(wanted.meters, [&](const Meter& meter) { return !isWanted(meter, options); });
    const DimmerProblem problem(wanted, options);

    MeterShares shares(options.measuring);
    const auto mixShares = [&](const std::vector<Light>& lights) {
        Scene mixed = wanted;
        mixed.lights = lights;
        shares.update(mixed);
    };
    const std::vector<Margin> none(wanted.meters.size());
    const auto nearest = [&](const std::vector<Margin>& margins) {
        return problem.solve(shares, margins, Demand::Nearest).value_or(problem.allUp());
    };

    // Shares that are precise with every light up need not be so once most are dimmed.
    mixShares(problem.allUp());
    shares.settle(progress.stage(0, 0.5));
    mixShares(nearest(none));
    shares.settle(progress.stage(0.5, 0.7));

    // Only a fresh measurement counts as proof.
    Solution solution{.powerBefore = problem.powerOf(scene.lights), .inWatts = problem.inWatts()};
    Scene solved = scene;
    std::vector<Margin> margins = marginsFor(shares.readings());
    for (int check = 0; check < mostChecks; ++check) {
        std::optional<std::vector<Light>> lights = problem.solve(shares, margins, Demand::Strict);
        const bool hopeless = !lights && !problem.solve(shares, none, Demand::Strict);
        if (!lights)
            lights = nearest(margins);
        if (check > 0 && *lights == solved.lights)
            break;
        solved.lights = *std::move(lights);
        const double left = 0.3 / (check + 1);
        solution.after = measure(solved, options.measuring, progress.stage(1 - left, 1 - 0.3 / (check + 2)));
        solution.shortfalls = shortfallsOf(solved.meters, solution.after);
        if (solution.shortfalls.empty() || hopeless)
            break;
        widen(margins, wanted.meters, solution.after);
    }

    mixShares(solved.lights);
    for (const LightRatio& ratio : options.ratios)
        if (const double reached = reachedRatio(ratio, shares); std::abs(reached / ratio.ratio - 1) > ratioTolerance)
            solution.shortfalls.push_back({ratio.meter, Shortfall::Kind::Ratio, ratio.ratio, reached});
    solution.powerAfter = problem.powerOf(solved.lights);
    solution.lights = std::move(solved.lights);
    return solution;
}

QString describe(const Shortfall& shortfall, const Scene& scene)
{
    const QString name = findById(scene.meters, shortfall.meter)->name;
    const auto sentence = [&](const QString& form, const QString& reached) {
        return form.arg(name, reached, QString::number(shortfall.wanted, 'g', 12),
                        QString::number(std::abs(shortfall.wanted - shortfall.reached), 'g', 4));
    };
    const auto reachedAs = [&](const FigureKind& kind) {
        return Figure{&kind, shortfall.reached, shortfall.wanted}.text(QLocale::c());
    };
    switch (shortfall.kind) {
    case Shortfall::Kind::Lux:
        return sentence("\"%1\" reaches a mean of %2 lx, which is %4 lx short of its target of %3 lx",
                        reachedAs(figures::mean));
    case Shortfall::Kind::Uniformity:
        return sentence("\"%1\" reaches a uniformity of %2, which is %4 short of its target of %3",
                        reachedAs(figures::uniformity)) +
               QString::asprintf(", and is darkest at [%.3f, %.3f, %.3f]", shortfall.darkest.x, shortfall.darkest.y,
                                 shortfall.darkest.z);
    case Shortfall::Kind::Ratio:
        return sentence("\"%1\" reaches a ratio of %2:1, which is %4 away from %3:1",
                        QString::number(shortfall.reached, 'g', 5));
    }
    return {};
}

} // namespace lampwright
