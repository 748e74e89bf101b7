#include "render/design/room_fill.h"

#include "render/design/aiming.h"
#include "render/design/placing.h"
#include "render/lights/traits.h"
#include "render/scene/item_kinds.h"
#include "render/scene/names.h"
#include "render/scene/rounding.h"
#include "render/scene/words.h"
#include "render/trace/measure.h"

namespace lampwright {
namespace {

constexpr int mostFixtures = 2000;
constexpr double mostPitchRatio = 1.6;
constexpr int mostUniformityTrials = 12;
constexpr double usualUtilisation = 0.6; ///< The part of the flux that reaches a work plane, for a first guess.

int countOf(const ivec2& grid)
{
    return grid.x * grid.y;
}

bool isPlumb(const Light& light)
{
    return !traitsOf(light).hasAim || std::abs(aimOf(light.direction).direction.y) > 0.999;
}

/// The grids of about equal pitch each way whose fixtures do not overlap, the fewest first.
std::vector<ivec2> evenGrids(const dvec2& room, const dvec2& fixture)
{
    const auto unevenness = [&](const ivec2& grid) {
        const dvec2 pitch = room / dvec2(grid);
        return std::max(pitch.x / pitch.y, pitch.y / pitch.x);
    };
    std::vector<ivec2> grids;
    for (int x = 1; x <= mostFixtures; ++x) {
        for (int y = 1; x * y <= mostFixtures; ++y) {
            // A single row may be as sparse as it likes, as down a corridor.
            const dvec2 pitch = room / dvec2(x, y);
            const bool isRow = (y == 1 && pitch.x >= pitch.y) || (x == 1 && pitch.y >= pitch.x);
            if ((isRow || unevenness({x, y}) <= mostPitchRatio) && all(greaterThanEqual(pitch, fixture)))
                grids.emplace_back(x, y);
        }
    }
    std::ranges::sort(grids, {}, [&](const ivec2& grid) { return std::pair(countOf(grid), unevenness(grid)); });
    return grids;
}

/// The scene before its grid: with the meter, and with the other lights dealt with.
Scene clearedForFill(Scene scene, const RoomFill& fill, Id spared)
{
    std::vector<Id> others;
    for (Light& light : scene.lights) {
        if (!traitsOf(light).hasPosition || light.id == spared || !fill.room.contains(light.position))
            continue;
        others.push_back(light.id);
        light.enabled = light.enabled && fill.others == OtherLights::Keep;
    }
    if (fill.others == OtherLights::Remove)
        removeItems(scene, others);
    if (Meter* meter = findById(scene.meters, fill.meter.id)) {
        *meter = fill.meter;
    } else {
        const QString name = uniqueName(fill.meter.name, namesOf(scene.meters));
        scene.meters.emplace_back(fill.meter).name = name;
    }
    return scene;
}

Light readiedFixture(const Scene& scene, const RoomFill& fill)
{
    Light light = fill.fixture;
    if (layoutOf(scene, light.id) || !fill.room.contains(light.position))
        light.id = newId();
    light.enabled = true;
    light.dimmer = 1;
    light.group.clear();
    const bool shinesUp = isPlumb(light) && light.direction.y > 0;
    setAim(light, aimOf({0, shinesUp ? 1 : -1, 0}, fill.room.across));
    return light;
}

QString fillSummary(const Light& fixture, const ivec2& grid, const dvec2& room)
{
    QString text = QString("%1 in a grid of %2 × %3, %4 by %5 apart")
                       .arg(counted(countOf(grid), "fixture"))
                       .arg(grid.x)
                       .arg(grid.y)
                       .arg(lengthText(room.x / grid.x), lengthText(room.y / grid.y));
    if (const std::optional<double> watts = wattsOf(fixture))
        text += QString(": %L1 W, %L2 W/m²")
                    .arg(*watts * countOf(grid), 0, 'f', 0)
                    .arg(*watts * countOf(grid) / room.x / room.y, 0, 'f', 1);
    return text + '.';
}

} // namespace

Meter meterForRoom(const Scene& scene, const RoomOutline& room)
{
    Meter best = workPlaneOf(room);
    double bestArea = best.size->x * best.size->y / 2;
    for (const Meter& meter : scene.meters) {
        const double area = meter.size ? meter.size->x * meter.size->y : 0;
        if (area > bestArea && aimOf(meter.direction).direction.y > 0.999 && room.contains(meter.position))
            std::tie(best, bestArea) = std::pair(meter, area);
    }
    return best;
}

double usualHeight(const Light& fixture, const RoomOutline& room)
{
    const Pick ceiling{.position = {0, room.height.value_or(3), 0}, .faceNormal = {0, -1, 0}};
    const double mounted = mountedOn(fixture, ceiling).position.y;
    const double hung = fixture.position.y - room.centre.y;
    if (!isPlumb(fixture) || !room.contains(fixture.position) || hung <= 2)
        return mounted;
    return room.height && traitsOf(fixture).hasSize ? std::min(hung, mounted) : hung;
}

Proposal fillRoom(const Scene& scene, const RoomFill& fill, const Progress& progress)
{
    const RoomOutline& room = fill.room;
    const MeterTarget& target = fill.meter.target;
    const Light fixture = readiedFixture(scene, fill);
    const Scene cleared = clearedForFill(scene, fill, fixture.id);
    const std::vector<ivec2> grids = evenGrids(room.size, traitsOf(fixture).hasSize ? sizeOf(fixture) : dvec2(0));
    if (grids.empty())
        throw Error("the fixture is larger than the room");

    const auto filledWith = [&](const ivec2& grid) {
        const auto tidy = [](double metres) { return roundedToStep(metres, 1e-4); };
        Layout layout;
        layout.name = "Ceiling grid";
        layout.shape = LayoutShape::Grid;
        layout.position = {tidy(room.centre.x), tidy(room.centre.y + fill.height), tidy(room.centre.z)};
        layout.across = withoutNoise(room.across);
        layout.counts = grid;
        layout.pitch = {tidy(room.size.x / grid.x), tidy(room.size.y / grid.y)};
        Scene filled = cleared;
        addLayout(filled, layout, fixture);
        followLights(filled, cleared);
        return filled;
    };
    int trials = 0;
    const auto read = [&](const ivec2& grid, double precision) {
        progress.report(1 - 1 / (1 + 0.3 * trials++));
        Scene trial = filledWith(grid);
        trial.meters = {fill.meter};
        std::erase_if(trial.lights, [](const Light& light) { return !traitsOf(light).hasPosition; });
        return measure(trial, {.precision = precision}, {progress.stop}).front();
    };
    // A rough reading settles all but the close calls.
    const auto meets = [&](const ivec2& grid, const MeterTarget& wanted) {
        const MeterReading rough = read(grid, 3);
        const auto meetsBy = [&](double lux, double uniformity) {
            return rough.meets({*wanted.lux * lux, wanted.uniformity.value_or(0) * uniformity});
        };
        return meetsBy(1.05, 1.1) || (meetsBy(0.97, 0.93) && read(grid, MeasureOptions().precision).meets(wanted));
    };

    // The lumen method guesses a count, and a reading corrects it. Other lights are in that reading, so it may be
    // over; the search then steps back until it falls short.
    const auto firstWith = [&](double count) {
        return std::min(std::ranges::lower_bound(grids, count, {}, countOf), grids.end() - 1);
    };
    auto grid = firstWith(*target.lux * room.size.x * room.size.y / (usualUtilisation * lumensOf(fixture) + 1e-9));
    for (int round = 0; round < 3; ++round) {
        const double mean = read(*grid, 5).mean;
        if (mean < negligibleLux)
            throw Error("no light from this fixture reaches the work plane; check its height and output");
        const auto corrected = firstWith(countOf(*grid) * *target.lux / mean);
        if (std::exchange(grid, corrected) == corrected)
            break;
    }
    const MeterTarget luxAlone{target.lux};
    while (grid != grids.begin() && meets(grid[-1], luxAlone))
        --grid;
    while (grid + 1 != grids.end() && !meets(*grid, luxAlone))
        ++grid;

    // More fixtures light more evenly; but where a good many more do not help, the count is not the cause.
    const auto last = grid + std::min<std::ptrdiff_t>(mostUniformityTrials, grids.end() - grid);
    if (const auto even = std::find_if(grid, last, [&](const ivec2& one) { return meets(one, target); }); even != last)
        grid = even;

    Proposal proposal{filledWith(*grid), {}, fillSummary(fixture, *grid, room.size)};
    proposal.after = measure(proposal.scene, {}, {progress.stop});
    const MeterReading& reading = *std::ranges::find(proposal.after, fill.meter.id, &MeterReading::meter);
    if (reading.mean < *target.lux)
        proposal.shortfalls << "No more of this fixture fit, and the mean is " +
                                   figureOf(figures::mean, reading, target).missText() + '.';
    else if (!reading.meets(target))
        proposal.shortfalls << "This meets the lux but not the uniformity, and a denser grid does not either. Try a "
                               "wider beam or a greater height, and see that no furniture covers a meter point.";
    return proposal;
}

} // namespace lampwright
