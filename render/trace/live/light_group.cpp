#include "render/trace/live/light_group.h"

#include "render/rays/parallel.h"
#include "render/scene/error.h"
#include "render/trace/walk.h"

#include <numeric>

namespace lampwright {
namespace {

constexpr size_t handful = 4; // So many, a walk takes them all.
constexpr size_t mostInPatch = 64;

/// A sketch is about as good as this many paths.
constexpr float sketchWorth = 2;

std::vector<double> surveyedWorth(const LightSet& lights, const ViewGrid& view)
{
    std::vector<double> worth(lights.members.size());
    if (worth.size() <= handful)
        return worth;
    std::vector<dvec3> sums(worth.size());
    Walk walk(lights, 0, Walk::Sums::PerLight, sums);
    const auto wanted = static_cast<unsigned>(std::min<size_t>(16 * worth.size(), 1536));
    for (unsigned i = 0; i < wanted && view.count() > 0; ++i) {
        const Sampler sampler{2, i};
        if (const int index = view.indexAt(sampler.pair(0) * vec2(view.projection.size)); index >= 0 && view.lit[index])
            walk.addDirect(view.sensors[index], sampler.branch(0), {});
    }
    walk.finish();
    for (size_t i = 0; i < worth.size(); ++i)
        worth[i] = lights.members[i].strength() * largestOf(sums[i]);
    const double all = std::accumulate(worth.begin(), worth.end(), 1e-300);
    for (double& part : worth)
        part /= all;
    return worth;
}

vec3 limited(const vec3& sample, const vec3& expected, float mostTimes)
{
    return largestOf(expected) > 0
               ? sample * std::min(mostTimes * largestOf(expected) / (largestOf(sample) + 1e-30F), 1.0F)
               : sample;
}

/// Whether it lies on a sliver, with too few neighbours to smooth its noise away.
bool isOnSliver(const ViewGrid& grid, unsigned index)
{
    const auto isLinked = [&](int axis, unsigned step) {
        return grid.links[index][axis] > 0.5F && index >= step && grid.links[index - step][axis] > 0.5F;
    };
    return !isLinked(0, 1) || !isLinked(1, grid.size.x);
}

/// Takes samples for the sensors of a patch until each has `wanted`, and always at least two, which give a variance.
template <typename Add>
void topUp(const LightSet& lights, const ViewGrid& grid, std::span<const unsigned> patch, Estimates& estimates,
           unsigned wanted, const Field* expected, const std::stop_token& stop, const Add& add)
{
    std::array<dvec3, mostInPatch> sums{};
    std::array<Estimate, mostInPatch> fresh{};
    std::array<unsigned, mostInPatch> counts{};
    // Daylight indoors is far noisier than lamps are.
    const bool favoursSlivers = !lights.domes.empty() && grid.kind != ViewGrid::Kind::Mirrored && wanted > 8;
    for (size_t i = 0; i < patch.size(); ++i) {
        const unsigned own = favoursSlivers && isOnSliver(grid, patch[i]) ? std::max(wanted, 64U) : wanted;
        if (const float lacking = static_cast<float>(own) - estimates[patch[i]].count; lacking >= 1)
            counts[i] = std::max(static_cast<unsigned>(lacking), 2U);
    }
    Walk walk(lights, allBounces, Walk::Sums::Mixed, sums);
    for (unsigned sample = 0; sample < std::ranges::max(counts); ++sample) {
        Progress{stop}.report(0);
        sums = {};
        for (unsigned i = 0; i < patch.size(); ++i)
            if (sample < counts[i])
                add(walk, patch[i], static_cast<unsigned>(estimates[patch[i]].count) + sample, i);
        walk.finish();
        for (size_t i = 0; i < patch.size(); ++i)
            if (sample < counts[i])
                fresh[i] += Estimate::of(
                    expected ? limited(sums[i], (*expected)[patch[i]], lights.domes.empty() ? 150 : 60) : vec3(sums[i]),
                    1, 1);
    }
    for (size_t i = 0; i < patch.size(); ++i) {
        if (counts[i] == 0)
            continue;
        Estimate& batch = fresh[i];
        const float sum = dot(batch.sum, vec3(1.0F / 3));
        batch.variance = std::max(batch.count * batch.variance - sum * sum, 0.0F) / (batch.count - 1);
        estimates[patch[i]] += batch;
    }
}

} // namespace

Field GridTally::lux(const ViewGrid& grid, Detail detail) const
{
    Field sum = smoothed(bounced, grid, detail);
    if (std::ranges::any_of(direct, [](const Estimate& estimate) { return estimate.sum != vec3(0); }))
        std::ranges::transform(sum, smoothed(direct, grid, Detail::Fine), sum.begin(), std::plus());
    return sum;
}

LightGroup::LightGroup(const std::shared_ptr<const RayScene>& rays, const std::vector<LiveMember>& members,
                       const ViewGrid& view, const Survey& survey, unsigned virtualSets)
    : m_all(rays, {members.begin(), members.end()}, survey), m_worth(surveyedWorth(m_all, view))
{
    setDrawn(members);
    if (!members.empty() && virtualSets > 0)
        m_virtual.emplace(m_all, m_worth, virtualSets);
}

void LightGroup::setDrawn(const std::vector<LiveMember>& members)
{
    std::vector<LightSet::Member> undrawn;
    for (size_t i = 0; i < members.size(); ++i)
        if (!members[i].isDrawn)
            undrawn.push_back(m_all.members[i]);
    m_undrawn.reset();
    if (!undrawn.empty())
        m_undrawn.emplace(m_all.rays, std::move(undrawn));
}

const LightSet* LightGroup::directFor(const ViewGrid& grid) const
{
    return grid.kind == ViewGrid::Kind::Mirrored ? &m_all : m_undrawn ? &*m_undrawn : nullptr;
}

void LightGroup::sketch(const ViewGrid& grid, GridTally& tally, unsigned seed,
                        const std::function<bool(unsigned)>& isWanted) const
{
    const LightSet* direct = directFor(grid);
    const float directNoise = !direct || direct->members.size() > handful || !direct->domes.empty() ? 0.6F : 0.1F;
    if (m_all.members.empty())
        return;
    grid.forEachPatch([&](std::span<const unsigned> patch) {
        std::array<unsigned, mostInPatch> indices;
        const size_t count = std::ranges::copy_if(patch, indices.begin(), isWanted).out - indices.begin();
        std::array<vec3, mostInPatch> lux;
        std::array<vec3, mostInPatch> passed;
        std::array<Segment, mostInPatch> shadowRays;
        std::array<dvec3, mostInPatch> sums{};
        Walk walk(direct ? *direct : m_all, 0, Walk::Sums::Mixed, sums);
        for (unsigned i = 0; i < count; ++i) {
            // Any square of 4 × 4 or 8 × 8 points takes different sets, and evenly spread numbers.
            const glm::uvec2 place(grid.placeOf(indices[i]));
            unsigned order = 0;
            for (unsigned bit = 0; bit < 5; ++bit)
                order |= (place.x >> bit & 1) << 2 * bit | (place.y >> bit & 1) << (2 * bit + 1);
            const Sampler sampler{seed, order};
            const VirtualLights::Sample sample =
                m_virtual ? m_virtual->sample(grid.sensors[indices[i]], order + 7 * seed, sampler.number(4))
                          : VirtualLights::Sample();
            lux[i] = sample.lux;
            shadowRays[i] = sample.ray;
            if (direct)
                walk.addDirect(grid.sensors[indices[i]], sampler, {i});
        }
        walk.finish();
        m_all.rays->transmittance(std::span(shadowRays).first(count), passed, Spread::Scattered);
        for (size_t i = 0; i < count; ++i) {
            tally.bounced[indices[i]] += Estimate::of(lux[i] * passed[i], sketchWorth, 0.8F);
            tally.direct[indices[i]] += Estimate::of(sums[i], 1, directNoise);
        }
    });
}

void LightGroup::trace(const ViewGrid& grid, GridTally& tally, const Field& expected, unsigned seed, unsigned paths,
                       const std::stop_token& stop) const
{
    const LightSet* direct = directFor(grid);
    const Field* limit = grid.kind == ViewGrid::Kind::Solid ? nullptr : &expected;
    const auto from = [&](unsigned index, unsigned slot, const auto& add) {
        if (const auto* glossy = grid.glossy.empty() ? nullptr : &grid.glossy[index]; glossy && *glossy)
            add((*glossy)->vertex, Walk::Destination{slot, (*glossy)->toLux});
        else
            add(grid.sensors[index], Walk::Destination{slot});
    };
    grid.forEachPatch([&](std::span<const unsigned> patch) {
        topUp(m_all, grid, patch, tally.bounced, paths, limit, stop,
              [&](Walk& walk, unsigned index, unsigned sample, unsigned slot) {
                  from(index, slot, [&](const auto& start, const Walk::Destination& to) {
                      if (m_virtual)
                          walk.addBounced(start, {mixSeeds(seed, index), sample}, to);
                  });
              });
        if (direct)
            topUp(*direct, grid, patch, tally.direct, direct->domes.empty() ? (3 * paths + 7) / 4 : 2 * paths,
                  direct->domes.empty() ? nullptr : limit, stop,
                  [&](Walk& walk, unsigned index, unsigned sample, unsigned slot) {
                      from(index, slot, [&](const auto& start, const Walk::Destination& to) {
                          walk.addDirect(start, {mixSeeds(~seed, index), sample}, to);
                      });
                  });
    });
}

} // namespace lampwright
