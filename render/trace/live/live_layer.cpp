#include "render/trace/live/live_layer.h"

#include "render/rays/parallel.h"

namespace lampwright {
namespace {

/// Sensors, with two cores. More cores can afford a finer grid while things move.
constexpr int coarseSensors = 14'400;
constexpr int fineSensors = 60'000;
constexpr int fineSkySensors = 200'000; // A sky's direct light changes sharply from one face to the next.
constexpr int coarseMirrorSensors = 6'000;
constexpr int fineMirrorSensors = 140'000;

/// A frame of a camera move adds sketches to this part of the points, until they are worth so many paths.
constexpr double resketchedPart = 0.2;
constexpr float enoughWhileMoving = 16;

int forTheseCores(int sensors, int mostTimes)
{
    return sensors * std::clamp(tbb::this_task_arena::max_concurrency() / 4, 1, mostTimes);
}

/// Added light is added. Light that is taken away is taken as a part, so that the sketch's errors go with it.
vec3 changed(const vec3& base, const vec3& before, const vec3& after, const vec3& others)
{
    return base * min((others + after + 1e-20F) / (others + before + 1e-20F), 1.0F) + max(after - before, 0.0F);
}

} // namespace

void LiveLayer::setView(const std::shared_ptr<const RayScene>& rays, const Projection& projection, bool hasSky)
{
    const bool isSolid = m_kind != ViewGrid::Kind::Mirrored;
    if (m_traced && isSolid)
        m_memory.keep(*m_fine, *m_traced, true);
    m_rays = rays;
    m_hasSky = hasSky;
    m_coarse = std::make_shared<const ViewGrid>(*rays, projection, isSolid ? ViewGrid::Kind::Solid : m_kind,
                                                forTheseCores(isSolid ? coarseSensors : coarseMirrorSensors, 4));
    m_fine.reset();
    m_toFine.reset();
    m_traced.reset();
    m_base.reset();
    m_sketchedBefore.reset();
}

void LiveLayer::forget()
{
    takeAsBase();
    m_base.reset();
}

void LiveLayer::takeAsBase()
{
    m_base = m_shown;
    m_traced.reset();
    m_memory.clear();
    m_sketchedBefore.reset();
}

Field LiveLayer::sketchOf(const LightGroup& lights) const
{
    GridTally tally(m_coarse->count());
    lights.sketch(*m_coarse, tally, 0);
    const Field lux = tally.lux(*m_coarse, Detail::Broad);
    return m_toFine ? (*m_toFine)(lux) : lux;
}

void LiveLayer::requireBase(const LightGroup& lights)
{
    if (m_base)
        return;
    if (m_kind == ViewGrid::Kind::Mirrored || m_fine) {
        m_base = sketchOf(lights);
        return;
    }
    GridTally known = m_memory.recall(*m_rays, *m_coarse);
    // The points that know least come first, and none is left without.
    std::vector<float> counts(m_coarse->count());
    for (size_t i = 0; i < counts.size(); ++i)
        counts[i] = m_coarse->lit[i] ? known.bounced[i].count : enoughWhileMoving;
    const auto last = counts.begin() + static_cast<std::ptrdiff_t>(resketchedPart * static_cast<double>(counts.size()));
    std::ranges::nth_element(counts, last);
    const float enough = std::clamp(*last, 1.0F, enoughWhileMoving);
    const bool knowsNothing = std::ranges::count(counts, 0.0F) ==
                              std::ranges::count_if(m_coarse->lit, [](const Glimpse& lit) { return bool(lit); });
    GridTally fresh(m_coarse->count());
    lights.sketch(*m_coarse, fresh, knowsNothing ? 0 : ++m_seed,
                  [&](unsigned i) { return known.bounced[i].count < enough; });
    m_memory.keep(*m_coarse, fresh, false);
    for (size_t i = 0; i < m_coarse->count(); ++i) {
        known.bounced[i] += fresh.bounced[i];
        known.direct[i] += fresh.direct[i];
    }
    m_base = known.lux(*m_coarse, Detail::Fine);
}

void LiveLayer::show(const Field& lux)
{
    m_shown = lux;
    m_map.grid = m_fine ? m_fine : m_coarse;
    m_map.values = m_kind == ViewGrid::Kind::Mirrored ? mirrored(lux, *m_map.grid, m_sky) : lux;
}

void LiveLayer::showBase(const LightGroup& lights)
{
    requireBase(lights);
    show(m_base.value());
}

void LiveLayer::showChange(const LightGroup& lights, const LightChange& change)
{
    requireBase(lights);
    Field lux = m_base.value();
    if (std::exchange(m_sketchedBefore, change.before) != change.before) {
        m_before = sketchOf(*change.before);
        m_others = change.others ? sketchOf(*change.others) : Field(lux.size());
        // A sketch can miss the light of a far room, and what the base has beyond doubt must then be the others'.
        for (size_t i = 0; i < lux.size(); ++i)
            m_others[i] = max(m_others[i], (change.others ? 0.5F : 1.0F) * lux[i] - m_before[i]);
        if (change.others && change.others->worth().empty())
            m_others = Field(lux.size());
    }
    const Field after = sketchOf(*change.after);
    for (size_t i = 0; i < lux.size(); ++i)
        lux[i] = changed(lux[i], m_before[i], after[i], m_others[i]);
    show(lux);
}

void LiveLayer::refine(const LightGroup& lights, unsigned paths, const std::stop_token& stop)
{
    constexpr float pathsToOutweighSketch = 4;
    const bool isSolid = m_kind != ViewGrid::Kind::Mirrored;
    requireBase(lights);
    if (!m_fine) {
        const int sensors = !isSolid ? fineMirrorSensors : m_hasSky ? fineSkySensors : fineSensors;
        const auto fine = std::make_shared<ViewGrid>(*m_rays, m_coarse->projection, m_kind, forTheseCores(sensors, 4));
        fine->cutLinksAtWalls(*m_rays);
        m_fine = fine;
        m_base = m_shown = m_toFine.emplace(*m_coarse, *m_fine)(m_base.value());
        m_sketchedBefore.reset();
    }
    if (!m_traced) {
        m_traced = m_memory.takeTraced(*m_rays, *m_fine);
        ++m_seed;
    }
    // Mirrors and skies have more points, and mirrors show less light.
    lights.trace(*m_fine, *m_traced, m_base.value(), m_seed,
                 std::max(paths / (!isSolid   ? 4
                                   : m_hasSky ? 2
                                              : 1),
                          2U),
                 stop);
    Field lux = m_traced->lux(*m_fine, Detail::Fine);
    const float trust = std::min(static_cast<float>(paths) / pathsToOutweighSketch, 1.0F);
    for (size_t i = 0; i < lux.size(); ++i)
        lux[i] = mix(m_base.value()[i], lux[i], trust);
    m_base = lux;
    m_sketchedBefore.reset();
    show(lux);
}

} // namespace lampwright
