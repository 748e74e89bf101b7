#include "render/trace/meter_shares.h"

#include "render/rays/parallel.h"
#include "render/scene/color.h"
#include "render/scene/limits.h"
#include "render/scene/open_gaps.h"
#include "render/scene/surfaces.h"
#include "render/trace/gauge.h"
#include "render/trace/probing.h"
#include "render/trace/year/daylight_shares.h"

#include <atomic>
#include <map>
#include <unordered_map>

namespace lampwright {
namespace {

/// Shares are traced to this part of the precision, so that everyday dimming leaves the readings settled.
constexpr double mixingMargin = 0.5;
/// In percent, for daylight that is foreseen.
constexpr double foreseenPrecision = 3;

/// Where a light's shares are.
struct BatchPlace {
    size_t batch;
    size_t member;
};

struct ProbedMeter {
    Gauge gauge;
    std::vector<Probe> probes; ///< One for each sensor.
};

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
    std::vector<LightBatch> batches;
    std::vector<Id> lights; ///< In the scene's order.
    std::vector<WeightedEmitter> shining;
    std::unordered_map<Id, BatchPlace> places;
    std::vector<ProbedMeter> meters;
    std::vector<Probe*> probes; ///< Of all the meters.
    std::optional<DaylightShares> patches;
    std::map<Id, std::vector<double>> foreseen; ///< A light's lux at each probe.
    bool isIncomplete = false;
    std::uint32_t batchesMade = 0;
    std::atomic<std::uint64_t> rayCount = 0;

    ProbeGoal goal() const
    {
        ProbeGoal result(options, probes.size());
        result.margin = mixingMargin;
        return result;
    }

    const LightBatch& batchOf(const BatchPlace& place) const { return batches[place.batch]; }
    const ProbedMeter& probedMeter(Id id) const
    {
        return meters.at(std::ranges::find(meters, id, [](const ProbedMeter& each) { return each.gauge.meter.id; }) -
                         meters.begin());
    }
    /// `weights` are for the light, and for its sun if it is a sky.
    std::vector<double> shareAt(Id meter, Id light, const std::array<dvec3, 2>& weights) const;
    std::vector<MeterPoint> points() const;
    bool hasSharesOf(const Light& light) const;
    void placeMeters(const std::vector<Gauge>& wanted);
    /// Returns the lights that are left to trace.
    std::vector<Light> foresee(std::vector<Light> wanted);
    void batchLights(const std::vector<Light>& wanted);
    void addBatch(const std::vector<Id>& ids, const std::vector<WeightedEmitter>& emitters, std::vector<dvec3> weights);
    void reweigh(size_t batch, std::vector<dvec3> weights);
    void dropEmptyBatches();
    void rebatchNeglected();
};

std::vector<double> MeterShares::State::shareAt(Id meter, Id light, const std::array<dvec3, 2>& weights) const
{
    const ProbedMeter& probed = probedMeter(meter);
    std::vector<double> lux(probed.probes.size());
    for (const auto& [id, weight] : {std::pair(light, weights[0]), {sunIdOf(light), weights[1]}})
        if (const auto place = places.find(id); place != places.end())
            for (size_t i = 0; i < lux.size(); ++i)
                lux[i] += luminance(weight * probed.probes[i].tallies[place->second.batch].share(place->second.member));
    if (const auto found = foreseen.find(light); found != foreseen.end() && !lux.empty())
        std::copy_n(found->second.begin() + (std::ranges::find(probes, probed.probes.data()) - probes.begin()),
                    lux.size(), lux.begin());
    return probed.gauge.atPlaces(lux);
}

std::vector<MeterPoint> MeterShares::State::points() const
{
    std::vector<MeterPoint> all(probes.size());
    std::ranges::transform(probes, all.begin(), &Probe::point);
    return all;
}

bool MeterShares::State::hasSharesOf(const Light& light) const
{
    const auto found = places.find(light.id);
    return found != places.end() &&
           batchOf(found->second).stated[found->second.member].emitter == meteredEmitter(emitterOf(light));
}

std::vector<Light> MeterShares::State::foresee(std::vector<Light> wanted)
{
    std::erase_if(wanted, [this](const Light& light) {
        if (!fitsPatches(light) ||
            std::ranges::all_of(withSuns({light}), [this](const Light& part) { return hasSharesOf(part); }))
            return false;
        foreseen[light.id] = patches->luxUnder(patchedSkyOf(light));
        rayCount += probes.size();
        return true;
    });
    return wanted;
}

void MeterShares::State::placeMeters(const std::vector<Gauge>& wanted)
{
    std::unordered_map<Id, ProbedMeter> old;
    for (ProbedMeter& probed : meters)
        old[probed.gauge.meter.id] = std::move(probed);
    meters.clear();
    probes.clear();
    for (const Gauge& gauge : wanted) {
        ProbedMeter& probed = meters.emplace_back(gauge);
        if (const auto found = old.find(gauge.meter.id);
            found != old.end() && found->second.gauge.sensors == gauge.sensors) {
            probed.probes = std::move(found->second.probes);
            old.erase(found);
        } else {
            for (const MeterPoint& point : gauge.sensors)
                probed.probes.push_back({point, std::vector(batches.size(), Tally(point))});
        }
        for (Probe& probe : probed.probes)
            probes.push_back(&probe);
    }
}

void MeterShares::State::batchLights(const std::vector<Light>& wanted)
{
    std::vector<std::vector<dvec3>> weights;
    weights.reserve(batches.size());
    for (const LightBatch& batch : batches)
        weights.emplace_back(batch.weights.size(), dvec3(0));
    std::vector<Id> newcomers;
    std::vector<WeightedEmitter> newEmitters;
    std::vector<dvec3> newWeights;
    const std::unordered_map<Id, BatchPlace> old = std::exchange(places, {});

    for (const Light& light : withSuns(wanted)) {
        const Emitter emitter = meteredEmitter(emitterOf(light));
        const auto found = old.find(light.id);
        if (found != old.end() && batchOf(found->second).stated[found->second.member].emitter == emitter) {
            places.insert(*found);
            weights[found->second.batch][found->second.member] = weightOf(light);
        } else {
            newcomers.push_back(light.id);
            newEmitters.push_back({emitter, samplingWeight(light)});
            newWeights.push_back(weightOf(light));
        }
    }
    for (size_t batch = 0; batch < weights.size(); ++batch)
        reweigh(batch, std::move(weights[batch]));
    addBatch(newcomers, newEmitters, std::move(newWeights));
    dropEmptyBatches();
}

void MeterShares::State::addBatch(const std::vector<Id>& ids, const std::vector<WeightedEmitter>& emitters,
                                  std::vector<dvec3> weights)
{
    if (ids.empty())
        return;
    for (size_t member = 0; member < ids.size(); ++member)
        places[ids[member]] = {batches.size(), member};
    batches.emplace_back(rays, emitters, points(), ++batchesMade).weights = std::move(weights);
    for (Probe* probe : probes)
        probe->tallies.emplace_back(probe->point);
}

void MeterShares::State::reweigh(size_t batch, std::vector<dvec3> weights)
{
    if (weights == batches[batch].weights)
        return;
    batches[batch].weights = std::move(weights);
    tbb::parallel_for(size_t{0}, probes.size(), [&](size_t i) { probes[i]->tallies[batch].remix(batches[batch]); });
}

void MeterShares::State::dropEmptyBatches()
{
    std::vector<bool> used(batches.size());
    for (const auto& [id, place] : places)
        used[place.batch] = true;
    for (auto index = std::ssize(batches); index-- > 0;) {
        if (used[index])
            continue;
        batches.erase(batches.begin() + index);
        for (Probe* probe : probes)
            probe->tallies.erase(probe->tallies.begin() + index);
        for (auto& [id, place] : places)
            place.batch -= std::cmp_greater(place.batch, index) ? 1 : 0;
    }
}

/// Lights that now give far more of their batch's light than they get of its rays, as under solo, start a new one.
void MeterShares::State::rebatchNeglected()
{
    constexpr double neglect = 6;
    const auto fluxOf = [](const LightBatch& batch, size_t index) {
        const LightSet::Member& member = batch.lights.members[index];
        const double flux = member.emitter.isDistant() ? 0 : member.lobe.flux;
        return std::pair(flux * luminance(batch.weights[index]), flux * luminance(member.weight));
    };
    std::vector<std::vector<dvec3>> weights;
    std::vector<dvec2> totals;
    for (const LightBatch& batch : batches) {
        weights.push_back(batch.weights);
        dvec2& total = totals.emplace_back(0);
        for (size_t member = 0; member < batch.weights.size(); ++member)
            total += dvec2(fluxOf(batch, member).first, fluxOf(batch, member).second);
    }
    std::vector<Id> ids;
    std::vector<WeightedEmitter> emitters;
    std::vector<dvec3> moved;
    for (const Id id : lights) {
        if (foreseen.contains(id))
            continue;
        const auto [batch, member] = places.at(id);
        const auto [given, sampled] = fluxOf(batches[batch], member);
        if (given * totals[batch].y <= neglect * sampled * totals[batch].x)
            continue;
        ids.push_back(id);
        moved.push_back(std::exchange(weights[batch][member], dvec3(0)));
        emitters.push_back({batches[batch].stated[member].emitter, moved.back()});
    }
    for (size_t batch = 0; batch < weights.size(); ++batch)
        reweigh(batch, std::move(weights[batch]));
    addBatch(ids, emitters, std::move(moved));
    dropEmptyBatches();
    for (Probe* probe : probes)
        probe->resting = probe->resting && ids.empty();
}

MeterShares::MeterShares(const MeasureOptions& options) : m_state(std::make_unique<State>())
{
    m_state->options = options;
}

MeterShares::~MeterShares() = default;

void MeterShares::update(const Scene& scene, Skies skies)
{
    update(scene, gaugesOf(scene, *RayScene::of(surfacesOf(scene))), skies);
}

void MeterShares::update(const Scene& scene, const std::vector<Gauge>& gauges, Skies skies)
{
    State& state = *m_state;
    size_t pointCount = 0;
    for (const Gauge& gauge : gauges)
        pointCount += gauge.sensors.size();
    if (pointCount * scene.lights.size() > limits::meterShares)
        throw Error(
            QString("%1 lights at %2 meter points make more than the %3 shares that can be kept; use fewer points")
                .arg(scene.lights.size())
                .arg(pointCount)
                .arg(limits::meterShares));
    if (auto rays = RayScene::of(surfacesOf(scene)); rays != state.rays) {
        state.rays = std::move(rays);
        state.batches.clear();
        state.places.clear();
        state.meters.clear();
    }
    state.isIncomplete = !openGapsOf(scene).empty();
    state.shining = shiningEmitters(scene.lights);
    state.placeMeters(gauges);
    if (state.patches && !state.patches->isFor(state.rays, state.points()))
        state.patches.reset();
    state.lights.clear();
    std::ranges::transform(scene.lights, std::back_inserter(state.lights), &Item::id);
    state.foreseen.clear();
    state.batchLights(skies == Skies::Foreseen && state.patches ? state.foresee(scene.lights) : scene.lights);
    const ProbeGoal goal = state.goal();
    for (Probe* probe : state.probes)
        probe->review(goal);
}

void MeterShares::learnSky(const Progress& progress)
{
    State& state = *m_state;
    if (state.patches)
        return;
    state.patches.emplace(state.rays, state.points(), ShareGoal(foreseenPrecision, state.probes.size()), progress);
    state.rayCount += state.patches->rayCount();
}

bool MeterShares::isForeseen() const
{
    return !m_state->foreseen.empty();
}

void MeterShares::refine(const Progress& progress)
{
    State& state = *m_state;
    if (isDone())
        return;
    state.rebatchNeglected();
    const double fraction = this->progress();
    refineProbes(
        state.probes, state.batches, state.goal(), progress.stop, [&] { progress.report(fraction); }, state.rayCount);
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
    for (size_t index = 0; const auto& [gauge, probes] : m_state->meters) {
        std::vector<PointReading> points;
        points.reserve(probes.size());
        for (const Probe& probe : probes) {
            PointReading& point = points.emplace_back(probe.reading(goal));
            for (const auto& [light, lux] : m_state->foreseen) {
                point.lux += lux[index];
                point.error = std::hypot(point.error, lux[index] * foreseenPrecision / 100);
                point.settled = false;
            }
            ++index;
        }
        result.push_back(gauge.readingFrom(points, m_state->shining, *m_state->rays, m_state->isIncomplete));
    }
    return result;
}

std::vector<double> MeterShares::shareOf(Id meter, Id light) const
{
    const auto weightFor = [this](Id id) {
        const auto place = m_state->places.find(id);
        return place == m_state->places.end() ? dvec3(0)
                                              : m_state->batchOf(place->second).weights[place->second.member];
    };
    return m_state->shareAt(meter, light,
                            {weightFor(light), light == sunIdOf(light) ? dvec3(0) : weightFor(sunIdOf(light))});
}

std::vector<double> MeterShares::meanShares(Id meter) const
{
    const Gauge& gauge = m_state->probedMeter(meter).gauge;
    std::vector<double> means;
    means.reserve(m_state->lights.size());
    for (const Id light : m_state->lights)
        means.push_back(gauge.meanOf(shareOf(meter, light)));
    return means;
}

std::vector<double> MeterShares::shareAt(Id meter, const Light& light) const
{
    return m_state->shareAt(meter, light.id, {weightOf(light), isSky(light) ? weightOf(sunOf(light)) : dvec3(0)});
}

} // namespace lampwright
