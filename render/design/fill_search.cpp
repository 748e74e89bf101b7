#include "render/design/fill_search.h"

#include "render/design/fill_forecast.h"
#include "render/lights/traits.h"
#include "render/scene/rounding.h"
#include "render/scene/surfaces.h"

namespace lampwright {
namespace {

constexpr double mostFixtures = 2000;
constexpr int mostTrials = 10;
constexpr double usualUtilisation = 0.6; ///< The part of the flux that reaches a work plane, for a first guess.

enum class Demands { Mean, AllMeans, Evenness, Glare };

/// The least of its figures over their targets; from 1, they are met. Glare is left out.
double marginOf(const RoomReading& reading, Demands demands)
{
    double margin = infinity;
    for (const AreaReading* part : reading.parts()) {
        const MeterTarget& target = part->meter.target;
        const bool isSurface = part == &reading.walls || part == &reading.ceiling || part == &reading.cylindrical;
        if (target.lux > 0 && (!isSurface || demands >= Demands::AllMeans))
            margin = std::min(margin, part->reading.mean / *target.lux);
        if (target.uniformity > 0 && demands >= Demands::Evenness)
            margin = std::min(margin, part->reading.uniformity / *target.uniformity);
    }
    return margin;
}

bool meets(const RoomReading& reading, Demands demands)
{
    return marginOf(reading, demands) >= 1 &&
           (demands < Demands::Glare || !reading.target.ugr || reading.ugr <= reading.target.ugr);
}

class FillSearch {
public:
    FillSearch(const Scene& scene, const Room& room, const Light& fixture, std::optional<double> tile,
               std::stop_token stop)
        : m_scene(scene),
          m_room(room),
          m_fixture(fixture),
          m_tile(tile),
          m_stop(std::move(stop)),
          m_rays(RayScene::of(surfacesOf(scene))),
          m_gauges(scene, room, *m_rays),
          m_others(otherLamps()),
          m_forecast(m_gauges, *m_rays, fixture, checkRoom(scene, room, m_others, roughly, m_stop))
    {
    }

    FillOutcome fewest()
    {
        const double needed = roughCount();
        m_candidates = arrangementsOf(0.6 * needed, 2 * needed + 6);
        if (m_candidates.empty())
            return {arrangementsOf(1, needed + 6).back()};
        std::optional<size_t> best = search(Demands::Evenness, m_candidates.back().count());
        if (best && !meets(m_readings.at(*best), Demands::Glare))
            best = search(Demands::Glare, m_candidates[*best].count() * 3 / 2).value_or(*best);
        const bool isEven = best.has_value();
        best = best ? best : mostEven();
        for (const Demands demands : {Demands::AllMeans, Demands::Mean})
            best = best ? best : search(demands, m_candidates.back().count());
        return {m_candidates[best.value_or(m_candidates.size() - 1)], isEven};
    }

private:
    static constexpr MeasureOptions roughly{.precision = 3};

    std::vector<Light> otherLamps() const
    {
        std::vector<Light> lamps = RoomReach(m_scene, m_room, *m_rays).lightsAmong(m_scene, homesOf(m_scene));
        std::erase_if(lamps, [](const Light& light) { return !traitsOf(light).hasPosition; });
        return lamps;
    }

    std::vector<Arrangement> arrangementsOf(double fewest, double most) const
    {
        const PlanFrame frame(m_room.outline);
        const dvec2 size = traitsOf(m_fixture).hasSize ? sizeOf(m_fixture) : dvec2(0.1);
        const bool isTurned =
            std::abs(dot(onPlan(aimOf(m_fixture.direction, m_fixture.across).across), frame.axis)) < 0.5;
        ArrangementRules rules{isTurned ? dvec2(size.y, size.x) : size, m_tile,
                               static_cast<size_t>(std::clamp(fewest, 1.0, mostFixtures / 2)),
                               static_cast<size_t>(std::clamp(most, 1.0, mostFixtures))};
        std::vector<const Room*> inner;
        for (const Room& other : m_scene.rooms)
            if (areaOf(other.outline) < areaOf(m_room.outline) && boundsOf(other).meets(boundsOf(m_room)))
                inner.push_back(&other);
        rules.isFree = [&](const dvec2& place) {
            const dvec3 point = atHeight(place, m_fixture.position.y - 0.05);
            const auto covers = [&](const Opening& opening) {
                return !opening.isInWall() && all(lessThan(abs(frame.toLocal(place) - frame.toLocal(opening.position)),
                                                           (sizeOf(opening) + rules.fixture) / 2.0));
            };
            return std::ranges::none_of(m_room.openings, covers) &&
                   std::ranges::none_of(inner, [&](const Room* other) { return holds(*other, point); }) &&
                   ((m_room.surfaces && m_scene.objects.empty()) || !isShutIn({point, {0, -1, 0}}, m_room, *m_rays));
        };
        std::vector<Arrangement> found = arrangementsIn(m_room.outline, rules);
        if (found.empty() && rules.fewest == 1 && most >= 6)
            throw Error(QString("the fixture does not fit into \"%1\"").arg(m_room.name));
        return found;
    }

    /// Also teaches the forecast.
    RoomReading read(const Arrangement& arrangement, const MeasureOptions& options)
    {
        Scene trial{.lights = m_others};
        addArrangement(trial, m_room, m_fixture, arrangement);
        RoomReading reading = checkRoom(m_scene, m_room, trial.lights, options, m_stop);
        m_forecast.learn(arrangement.places(), reading);
        return reading;
    }

    /// The lumen method guesses a count, and one rough reading corrects it.
    double roughCount()
    {
        const double lux = std::max(m_gauges.target().lux.value_or(0), targetOf(m_room).lux.value_or(100));
        const double flux = usualUtilisation * m_room.maintenance * lumensOf(m_fixture);
        const double guess = std::min(lux * areaOf(m_room.outline) / (flux + 1e-9), mostFixtures);
        std::vector<Arrangement> near = arrangementsOf(0.8 * guess, 1.3 * guess + 3);
        if (near.empty())
            near = {arrangementsOf(1, guess + 6).back()};
        const Arrangement& first = *std::ranges::min_element(near, {}, &Arrangement::untidiness);
        if (read(first, roughly).workPlane.reading.mean < negligibleLux)
            throw Error(
                QString("no light from this fixture reaches the work plane of \"%1\"; check its height and output")
                    .arg(m_room.name));
        const auto countFor = [&](Demands demands) {
            size_t count = 1;
            while (static_cast<double>(count) < mostFixtures && marginOf(m_forecast.roughlyWith(count), demands) < 1)
                count += 1 + count / 16;
            return static_cast<double>(count);
        };
        // A narrow beam may never light the ceiling enough.
        const double forAll = countFor(Demands::AllMeans);
        return forAll < 3 * countFor(Demands::Mean) ? forAll : countFor(Demands::Mean);
    }

    /// Of those with the fewest fixtures that may do, the likeliest. The forecast gets the benefit of some doubt.
    std::optional<size_t> nextToTry(Demands demands, size_t most, double doubt)
    {
        std::optional<size_t> next;
        double nextMargin = 1 - doubt;
        for (size_t i = 0; i < m_candidates.size(); ++i) {
            const size_t count = m_candidates[i].count();
            if (count > (next ? m_candidates[*next].count() : most))
                break;
            if (m_readings.contains(i) || marginOf(m_forecast.roughlyWith(count), demands) < 0.88)
                continue;
            Progress{m_stop}.report(0);
            const std::vector<dvec2> places = m_candidates[i].places();
            // With room to spare, the tidiest wins, and it comes first.
            double margin = std::min(marginOf(m_forecast.with(places), demands), std::max(1.02, 1.01 - doubt));
            if (margin > nextMargin && demands == Demands::Glare)
                margin = std::min(margin, 1 + (*m_gauges.target().ugr - m_forecast.ugrWith(places)) / 10);
            if (margin > nextMargin)
                std::tie(next, nextMargin) = std::pair(i, margin);
        }
        return next;
    }

    /// The one that the forecast likes best, however short it falls. What it reads may show the forecast to be wrong.
    std::optional<size_t> longShot(Demands demands)
    {
        std::optional<size_t> best;
        double bestMerit = 0;
        for (size_t i = 0; i < m_candidates.size(); ++i) {
            if (m_readings.contains(i) || marginOf(m_forecast.roughlyWith(m_candidates[i].count()), demands) < 1)
                continue;
            Progress{m_stop}.report(0);
            if (const double merit = marginOf(m_forecast.with(m_candidates[i].places()), demands);
                merit > 1.02 * bestMerit)
                std::tie(best, bestMerit) = std::pair(i, merit);
        }
        return best;
    }

    /// Of those read that give enough light. More fixtures must be clearly better.
    std::optional<size_t> mostEven() const
    {
        std::optional<size_t> best;
        for (const auto& [candidate, reading] : m_readings)
            if (meets(reading, Demands::AllMeans) &&
                (!best ||
                 marginOf(reading, Demands::Evenness) > 0.1 + marginOf(m_readings.at(*best), Demands::Evenness)))
                best = candidate;
        return best;
    }

    std::optional<size_t> search(Demands demands, size_t most)
    {
        std::optional<size_t> best;
        const auto note = [&](size_t candidate) {
            if (const size_t count = m_candidates[candidate].count();
                count <= most && meets(m_readings.at(candidate), demands))
                std::tie(best, most) = std::pair(candidate, count - 1);
        };
        for (const auto& [candidate, reading] : m_readings)
            note(candidate);
        for (int trial = 0; trial < mostTrials; ++trial) {
            // After a few near misses, only a safer one is worth the time.
            std::optional<size_t> next = nextToTry(demands, most, trial < 3 ? 0.025 : 0.02 * (3 - trial));
            const bool isLongShot = !next && !best && demands == Demands::Evenness && trial < 2;
            next = isLongShot ? longShot(demands) : next;
            if (!next)
                break;
            // Where nothing is likely to pass, a rough reading tells enough.
            const bool isRough = isLongShot || demands < Demands::Evenness;
            m_readings[*next] =
                read(m_candidates[*next], isRough ? MeasureOptions{.precision = 1.5} : MeasureOptions());
            if (isLongShot && marginOf(m_readings[*next], demands) > 0.97)
                m_readings[*next] = read(m_candidates[*next], {});
            note(*next);
        }
        return best;
    }

    const Scene& m_scene;
    const Room& m_room;
    const Light& m_fixture;
    std::optional<double> m_tile;
    std::stop_token m_stop;
    std::shared_ptr<const RayScene> m_rays;
    RoomGauges m_gauges;
    std::vector<Light> m_others;
    FillForecast m_forecast;
    std::vector<Arrangement> m_candidates;
    std::map<size_t, RoomReading> m_readings; ///< By candidate.
};

} // namespace

void addArrangement(Scene& scene, const Room& room, const Light& fixture, const Arrangement& arrangement)
{
    Light light = fixture;
    light.group = room.name;
    for (const LightGrid& grid : arrangement.grids) {
        Layout layout;
        layout.name = room.name;
        layout.shape = LayoutShape::Grid;
        layout.position = atHeight(grid.centre, fixture.position.y);
        layout.across = withoutNoise(atHeight(PlanFrame(room.outline).axis, 0));
        layout.counts = grid.counts;
        layout.pitch = grid.pitch;
        light.id = newId();
        addLayout(scene, layout, light, [&](const dvec3& position) {
            return std::ranges::any_of(grid.places,
                                       [&](const dvec2& place) { return distance(place, onPlan(position)) < 1e-3; });
        });
    }
}

FillOutcome fewestFor(const Scene& scene, const Room& room, const Light& fixture, std::optional<double> tile,
                      const std::stop_token& stop)
{
    return FillSearch(scene, room, fixture, tile, stop).fewest();
}

} // namespace lampwright
