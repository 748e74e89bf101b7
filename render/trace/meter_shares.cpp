#include "render/trace/meter_shares.h"

#include "render/rays/parallel.h"
#include "render/scene/color.h"
#include "render/scene/limits.h"
#include "render/scene/meter_grid.h"
#include "render/trace/probe.h"

#include <atomic>
#include <numeric>
#include <unordered_map>

namespace lampwright {
namespace {

/// Shares are traced to this part of the precision, so that everyday dimming leaves the readings settled.
constexpr double mixingMargin = 0.5;

/// Where a light's shares are.
struct Seat {
    size_t cohort;
    size_t member;
};

struct ProbedMeter {
    Meter meter;
    std::vector<Probe> probes;
};

bool samePoints(const Meter& a, const Meter& b)
{
    return a.position == b.position && a.direction == b.direction && a.across == b.across && a.size == b.size &&
           a.points == b.points;
}

/// A light that is off or low still gets some of the rays, so that its share is ready when it comes up.
dvec3 samplingWeight(Light light)
{
    light.enabled = true;
    light.dimmer = std::max(light.dimmer, 0.25);
    const dvec3 weight = weightOf(light);
    return weight == dvec3(0) ? dvec3(1e-6) : weight;
}

} // namespace

struct MeterShares::State {
    MeasureOptions options;
    std::shared_ptr<const RayScene> rays;
    std::vector<Cohort> cohorts;
    std::vector<Id> lights; ///< In the scene's order.
    std::unordered_map<Id, Seat> seats;
    std::vector<ProbedMeter> meters;
    std::vector<Probe*> probes; ///< Of all the meters.
    std::uint32_t cohortsMade = 0;
    std::atomic<std::uint64_t> rayCount = 0;

    ProbeGoal goal() const
    {
        ProbeGoal result(options, probes.size());
        result.margin = mixingMargin;
        return result;
    }

    const Cohort& cohortOf(const Seat& seat) const { return cohorts[seat.cohort]; }
    void placeMeters(const std::vector<Meter>& wanted);
    void seatLights(const std::vector<Light>& wanted);
    void addCohort(const std::vector<Id>& ids, const std::vector<WeightedEmitter>& emitters,
                   std::vector<dvec3> weights);
    void reweigh(size_t cohort, std::vector<dvec3> weights);
    void dropEmptyCohorts();
    void reseatNeglected();
};

void MeterShares::State::placeMeters(const std::vector<Meter>& wanted)
{
    std::unordered_map<Id, ProbedMeter> old;
    for (ProbedMeter& probed : meters)
        old[probed.meter.id] = std::move(probed);
    meters.clear();
    probes.clear();
    for (const Meter& meter : wanted) {
        ProbedMeter& probed = meters.emplace_back(meter);
        if (const auto found = old.find(meter.id); found != old.end() && samePoints(found->second.meter, meter)) {
            probed.probes = std::move(found->second.probes);
            old.erase(found);
        } else {
            for (const Receiver& receiver : receiversOf(meter))
                probed.probes.push_back({receiver, std::vector(cohorts.size(), Tally(receiver))});
        }
        for (Probe& probe : probed.probes)
            probes.push_back(&probe);
    }
}

void MeterShares::State::seatLights(const std::vector<Light>& wanted)
{
    std::vector<std::vector<dvec3>> weights;
    weights.reserve(cohorts.size());
    for (const Cohort& cohort : cohorts)
        weights.emplace_back(cohort.weights.size(), dvec3(0));
    std::vector<Id> newcomers;
    std::vector<WeightedEmitter> newEmitters;
    std::vector<dvec3> newWeights;
    const std::unordered_map<Id, Seat> old = std::exchange(seats, {});
    lights.clear();
    for (const Light& light : wanted) {
        lights.push_back(light.id);
        const Emitter emitter = emitterOf(light);
        const auto found = old.find(light.id);
        if (found != old.end() &&
            cohortOf(found->second).lights.members[found->second.member].source.emitter == emitter) {
            seats.insert(*found);
            weights[found->second.cohort][found->second.member] = weightOf(light);
        } else {
            newcomers.push_back(light.id);
            newEmitters.push_back({emitter, samplingWeight(light)});
            newWeights.push_back(weightOf(light));
        }
    }
    for (size_t cohort = 0; cohort < weights.size(); ++cohort)
        reweigh(cohort, std::move(weights[cohort]));
    addCohort(newcomers, newEmitters, std::move(newWeights));
    dropEmptyCohorts();
}

void MeterShares::State::addCohort(const std::vector<Id>& ids, const std::vector<WeightedEmitter>& emitters,
                                   std::vector<dvec3> weights)
{
    if (ids.empty())
        return;
    for (size_t member = 0; member < ids.size(); ++member)
        seats[ids[member]] = {cohorts.size(), member};
    std::vector<Receiver> receivers(probes.size());
    std::ranges::transform(probes, receivers.begin(), &Probe::receiver);
    cohorts.emplace_back(rays, emitters, receivers, ++cohortsMade).weights = std::move(weights);
    for (Probe* probe : probes)
        probe->tallies.emplace_back(probe->receiver);
}

void MeterShares::State::reweigh(size_t cohort, std::vector<dvec3> weights)
{
    if (weights == cohorts[cohort].weights)
        return;
    cohorts[cohort].weights = std::move(weights);
    tbb::parallel_for(size_t{0}, probes.size(), [&](size_t i) { probes[i]->tallies[cohort].remix(cohorts[cohort]); });
}

void MeterShares::State::dropEmptyCohorts()
{
    std::vector<bool> used(cohorts.size());
    for (const auto& [id, seat] : seats)
        used[seat.cohort] = true;
    for (auto index = std::ssize(cohorts); index-- > 0;) {
        if (used[index])
            continue;
        cohorts.erase(cohorts.begin() + index);
        for (Probe* probe : probes)
            probe->tallies.erase(probe->tallies.begin() + index);
        for (auto& [id, seat] : seats)
            seat.cohort -= std::cmp_greater(seat.cohort, index) ? 1 : 0;
    }
}

/// Lights that now give far more of their cohort's light than they get of its rays, as under solo, start a new one.
void MeterShares::State::reseatNeglected()
{
    constexpr double neglect = 6;
    const auto fluxOf = [](const Cohort& cohort, size_t index) {
        const LightSet::Member& member = cohort.lights.members[index];
        const double flux = member.source.emitter.type == LightType::Sun ? 0 : member.emission.lobe().flux;
        return std::pair(flux * luminance(cohort.weights[index]), flux * luminance(member.weight));
    };
    std::vector<std::vector<dvec3>> weights;
    std::vector<dvec2> totals;
    for (const Cohort& cohort : cohorts) {
        weights.push_back(cohort.weights);
        dvec2& total = totals.emplace_back(0);
        for (size_t member = 0; member < cohort.weights.size(); ++member)
            total += dvec2(fluxOf(cohort, member).first, fluxOf(cohort, member).second);
    }
    std::vector<Id> ids;
    std::vector<WeightedEmitter> emitters;
    std::vector<dvec3> moved;
    for (const Id id : lights) {
        const auto [cohort, member] = seats.at(id);
        const auto [given, sampled] = fluxOf(cohorts[cohort], member);
        if (given * totals[cohort].y <= neglect * sampled * totals[cohort].x)
            continue;
        ids.push_back(id);
        moved.push_back(std::exchange(weights[cohort][member], dvec3(0)));
        emitters.push_back({cohorts[cohort].lights.members[member].source.emitter, moved.back()});
    }
    for (size_t cohort = 0; cohort < weights.size(); ++cohort)
        reweigh(cohort, std::move(weights[cohort]));
    addCohort(ids, emitters, std::move(moved));
    dropEmptyCohorts();
    for (Probe* probe : probes)
        probe->resting = probe->resting && ids.empty();
}

MeterShares::MeterShares(const MeasureOptions& options) : m_state(std::make_unique<State>())
{
    m_state->options = options;
}

MeterShares::~MeterShares() = default;

void MeterShares::update(const Scene& scene)
{
    State& state = *m_state;
    const size_t pointCount = checkedPointCount(scene.meters);
    if (pointCount * scene.lights.size() > limits::meterShares)
        throw Error(
            QString("%1 lights at %2 meter points make more than the %3 shares that can be kept; use fewer points")
                .arg(scene.lights.size())
                .arg(pointCount)
                .arg(limits::meterShares));
    if (auto rays = RayScene::of(scene.objects); rays != state.rays) {
        state.rays = std::move(rays);
        state.cohorts.clear();
        state.seats.clear();
        state.meters.clear();
    }
    state.placeMeters(scene.meters);
    state.seatLights(scene.lights);
    const ProbeGoal goal = state.goal();
    for (Probe* probe : state.probes)
        probe->review(goal);
}

void MeterShares::refine(const Progress& progress)
{
    State& state = *m_state;
    if (isDone())
        return;
    state.reseatNeglected();
    const ProbeGoal goal = state.goal();
    const double fraction = this->progress();
    tbb::parallel_for(size_t{0}, state.probes.size(), [&](size_t i) {
        Probe& probe = *state.probes[i];
        if (probe.resting)
            return;
        progress.report(fraction);
        const auto raysSoFar = [&] {
            return std::transform_reduce(probe.tallies.begin(), probe.tallies.end(), std::uint64_t{0}, std::plus(),
                                         std::mem_fn(&Tally::rayCount));
        };
        const std::uint64_t before = raysSoFar();
        probe.refine(state.cohorts, goal, progress.stop);
        state.rayCount += raysSoFar() - before;
    });
}

void MeterShares::settle(const Progress& progress)
{
    while (!isDone())
        refine(progress);
}

bool MeterShares::hasEveryShare() const
{
    return std::ranges::all_of(m_state->probes, [](const Probe* probe) {
        return probe->resting || std::ranges::none_of(probe->tallies, &Tally::isEmpty);
    });
}

bool MeterShares::isDone() const
{
    return std::ranges::all_of(m_state->probes, &Probe::resting);
}

double MeterShares::progress() const
{
    const ProbeGoal goal = m_state->goal();
    double sum = 0;
    for (const Probe* probe : m_state->probes)
        sum += probe->progress(goal);
    return m_state->probes.empty() ? 1 : sum / static_cast<double>(m_state->probes.size());
}

std::uint64_t MeterShares::rayCount() const
{
    return m_state->rayCount;
}

std::vector<MeterReading> MeterShares::readings() const
{
    const ProbeGoal goal = m_state->goal();
    std::vector<MeterReading> result;
    for (const auto& [meter, probes] : m_state->meters) {
        std::vector<PointReading> points;
        points.reserve(probes.size());
        for (const Probe& probe : probes)
            points.push_back(probe.reading(goal));
        result.push_back(readingOf(meter, std::move(points)));
    }
    return result;
}

std::vector<double> MeterShares::shareOf(Id meter, Id light) const
{
    const Seat& seat = m_state->seats.at(light);
    return shareAt(meter, light, m_state->cohortOf(seat).weights[seat.member]);
}

std::vector<double> MeterShares::meanShares(Id meter) const
{
    std::vector<double> means;
    for (const Id light : m_state->lights) {
        const std::vector<double> share = shareOf(meter, light);
        means.push_back(std::reduce(share.begin(), share.end()) / static_cast<double>(share.size()));
    }
    return means;
}

std::vector<double> MeterShares::shareAt(Id meter, Id light, const dvec3& weight) const
{
    const Seat& seat = m_state->seats.at(light);
    const auto found =
        std::ranges::find(m_state->meters, meter, [](const ProbedMeter& probed) { return probed.meter.id; });
    const ProbedMeter& probed = m_state->meters.at(found - m_state->meters.begin());
    std::vector<double> lux;
    lux.reserve(probed.probes.size());
    for (const Probe& probe : probed.probes)
        lux.push_back(probed.meter.maintenance * luminance(weight * probe.tallies[seat.cohort].share(seat.member)));
    return lux;
}

} // namespace lampwright
