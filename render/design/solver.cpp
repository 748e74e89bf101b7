#include "render/design/solver.h"

#include "render/design/dimmer_problem.h"
#include "render/design/room_check.h"
#include "render/trace/measure.h"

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
    if (options.ratios.empty() && !hasTargets(scene))
        throw Error("there is nothing to solve for: no meter or room has a \"target\"");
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
void widen(std::vector<Margin>& margins, const std::vector<Gauge>& gauges, const std::vector<MeterReading>& measured)
{
    for (size_t i = 0; i < gauges.size(); ++i) {
        const MeterReading& reading = measured[i];
        const MeterTarget& target = gauges[i].meter.target;
        const auto deficit = [](double wanted, double reached, double error) {
            return reached > 0 && reached < wanted ? (wanted + error) / reached - 1 + roundingMargin : 0;
        };
        margins[i].mean += deficit(target.lux.value_or(0), reading.mean, reading.meanError);
        margins[i].points.resize(reading.points.size());
        for (size_t point = 0; point < reading.points.size(); ++point)
            margins[i].points[point] += deficit(target.uniformity.value_or(0) * reading.mean, reading.points[point].lux,
                                                reading.points[point].error);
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
                                  std::ranges::min(readings[i].counted(), {}, &PointReading::lux).position});
    }
    return shortfalls;
}

/// The scene with just the meters that count. Lights in a room that asks for nothing are locked, or they would go out.
Scene demandsOf(Scene scene, const SolveOptions& options)
{
    std::erase_if(scene.meters, [&](const Meter& meter) { return !isWanted(meter, options); });
    std::set<Id> asking{0};
    for (const Room& room : scene.rooms)
        if (hasLightTarget(scene, room) ||
            std::ranges::any_of(scene.meters, [&](const Meter& meter) { return holds(room, meter.position); }))
            asking.insert(room.id);
    const std::vector<Id> homes = homesOf(scene);
    for (size_t i = 0; i < homes.size(); ++i)
        if (!asking.contains(homes[i]))
            scene.lights[i].locked = true;
    return scene;
}

double reachedRatio(const LightRatio& ratio, const Scene& scene, const TargetShares& shares,
                    const std::vector<Light>& lights)
{
    const size_t gauge = findById(scene.meters, ratio.meter) - scene.meters.data();
    const auto meanOf = [&](Id light) {
        return shares.gauges()[gauge].meanOf(shares.shareOf(gauge, *findById(lights, light)));
    };
    return meanOf(ratio.key) > 0 ? meanOf(ratio.key) / meanOf(ratio.fill) : 0;
}

} // namespace

bool hasTargets(const Scene& scene)
{
    return std::ranges::any_of(scene.meters, hasTarget) ||
           std::ranges::any_of(scene.rooms, [&](const Room& room) { return hasLightTarget(scene, room); });
}

Solution solve(const Scene& scene, const SolveOptions& options, const Progress& progress)
{
    checkDemands(scene, options);
    const Scene wanted = demandsOf(scene, options);
    const DimmerProblem problem(wanted, options);
    TargetShares shares(wanted, options.measuring);
    const std::vector<Margin> none(shares.gauges().size());
    const auto nearest = [&](const std::vector<Margin>& margins) {
        return problem.solve(shares, margins, Demand::Nearest).value_or(problem.allUp());
    };

    // Shares that are precise with every light up need not be so once most are dimmed.
    shares.mix(problem.allUp());
    shares.settle(progress.stage(0, 0.5));
    shares.mix(nearest(none));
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
        for (size_t i = 0; i < scene.lights.size(); ++i)
            (*lights)[i].locked = scene.lights[i].locked;
        if (check > 0 && *lights == solved.lights)
            break;
        solved.lights = *std::move(lights);
        const double left = 0.3 / (check + 1);
        const Progress stage = progress.stage(1 - left, 1 - 0.3 / (check + 2));
        solution.after = measure(solved, options.measuring, stage.stage(0, 0.5));
        solution.rooms = checkRooms(solved, options.measuring, stage.stage(0.5, 1));
        solution.shortfalls = shortfallsOf(solved.meters, solution.after);
        for (const RoomReading& room : solution.rooms)
            if (const QStringList misses = missesOf(room); !misses.isEmpty())
                solution.shortfalls.push_back(
                    {.meter = room.room, .kind = Shortfall::Kind::Room, .misses = misses.join("; ")});
        if (solution.shortfalls.empty() || hopeless)
            break;
        widen(margins, shares.gauges(), shares.inOrder(solution.after, solution.rooms));
    }

    shares.mix(solved.lights);
    for (const LightRatio& ratio : options.ratios)
        if (const double reached = reachedRatio(ratio, wanted, shares, solved.lights);
            std::abs(reached / ratio.ratio - 1) > ratioTolerance)
            solution.shortfalls.push_back({ratio.meter, Shortfall::Kind::Ratio, ratio.ratio, reached});
    solution.powerAfter = problem.powerOf(solved.lights);
    solution.lights = std::move(solved.lights);
    return solution;
}

QString describe(const Shortfall& shortfall, const Scene& scene)
{
    if (shortfall.kind == Shortfall::Kind::Room)
        return QString("in \"%1\", %2").arg(findById(scene.rooms, shortfall.meter)->name, shortfall.misses);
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
    case Shortfall::Kind::Room:
        break;
    }
    return {};
}

} // namespace lampwright
