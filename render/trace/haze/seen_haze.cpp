#include "render/trace/haze/seen_haze.h"

#include "render/rays/parallel.h"
#include "render/scene/sky.h"
#include "render/scene/subject.h"
#include "render/scene/surfaces.h"

#include <unordered_set>

namespace lampwright {
namespace {

// In sightlines that cross a beam.
constexpr double hazeSketchBudget = 6e4;
constexpr double hazeRestingBudget = 5e6;

/// How many times wider the cells may be for a light whose haze has no sharp edges.
int hazeCoarsenessOf(const Emitter& emitter)
{
    if (emitter.sky())
        return 4;
    const auto* profile = std::get_if<distribution::Profile>(&emitter.distribution);
    return emitter.isExtended() && emitter.widestAngle() > 1 && (!profile || profile->detail() > 0.5F) ? 2 : 1;
}

/// Roughly the part of a grid's lines that a light needs.
double hazeLoadOf(const Emitter& emitter)
{
    const double part = emitter.isDistant() ? 1 : std::min(0.06 + 0.6 * emitter.widestAngle(), 1.0);
    return part / std::pow(hazeCoarsenessOf(emitter), 2);
}

} // namespace

void SeenHaze::update(const Scene& scene, const ivec2& size, View view, bool isMoving)
{
    std::optional<HazyAir> air;
    if (showsHaze(scene, view))
        air.emplace(scene, isMoving && m_air ? RayScene::whileMoving(m_air->rays, surfacesOf(scene))
                                             : RayScene::of(surfacesOf(scene)));
    const Projection projection(scene.camera, size);
    if (air != m_air || (air && projection != m_projection)) {
        m_order.clear();
        m_entries.clear();
        m_layers.clear();
        m_air = std::move(air);
        m_projection = projection;
        ++m_version;
    }
    if (m_air)
        followLights(withSuns(pictureLights(scene, view)));
}

void SeenHaze::followLights(const std::vector<Light>& lights)
{
    m_order.clear();
    double load = 0;
    for (const Light& light : lights) {
        const auto [place, isNew] = m_entries.try_emplace(light.id);
        Entry& entry = place->second;
        if (isNew || entry.light != light) {
            entry.light = light;
            if (Emitter emitter = emitterOf(light); emitter != entry.emitter) {
                dropShare(entry);
                entry.emitter = std::move(emitter);
            }
            reweigh(entry, weightOf(light));
        }
        m_order.push_back(&entry);
        load += hazeLoadOf(entry.emitter); // Dark lights too, so that mixing never changes the grid.
    }
    m_restingCell = cellFor(load, hazeRestingBudget);
    if (m_entries.size() == m_order.size())
        return;
    const std::unordered_set<const Entry*> kept(m_order.begin(), m_order.end());
    for (auto& [id, entry] : m_entries)
        if (!kept.contains(&entry))
            dropShare(entry);
    std::erase_if(m_entries, [&](const auto& item) { return !kept.contains(&item.second); });
}

int SeenHaze::cellFor(double load, double budget) const
{
    const double pixels = m_projection->size.x * m_projection->size.y;
    int cell = std::clamp(static_cast<int>(std::ceil(std::sqrt(pixels / 3e5))), 1, 3);
    while (load * pixels > budget * cell * cell)
        cell += std::max(cell / 2, 1);
    return cell;
}

int SeenHaze::restingCellOf(const Entry& entry) const
{
    return m_restingCell * hazeCoarsenessOf(entry.emitter);
}

void SeenHaze::reweigh(Entry& entry, const dvec3& weight)
{
    const dvec3 before = std::exchange(entry.weight, weight);
    if (entry.cell == 0 || before == weight)
        return;
    ++m_version;
    Layer& layer = m_layers.at(entry.cell);
    layer.shining += int(weight != dvec3(0)) - int(before != dvec3(0));
    if (layer.shining == 0) {
        std::ranges::fill(layer.sum, dvec3(0));
        return;
    }
    const HazeShare& share = entry.share;
    const vec3* value = share.values.data();
    for (int y = 0; y < share.size.y; ++y) {
        const size_t first = static_cast<size_t>(share.corner.y + y) * layer.grid.size().x + share.corner.x;
        for (dvec3& sum : std::span(layer.sum).subspan(first, share.size.x))
            sum += (weight - before) * dvec3(*value++);
    }
}

void SeenHaze::dropShare(Entry& entry)
{
    reweigh(entry, dvec3(0));
    entry.cell = 0;
    entry.share = {};
}

void SeenHaze::trace(Entry& entry, int cell, bool isSketch, const std::stop_token& stop)
{
    if (!m_layers.contains(cell))
        m_layers.emplace(cell, Layer{HazeGrid(*m_air, *m_projection, cell)});
    const HazeGrid& grid = m_layers.at(cell).grid;
    HazeShare share = grid.trace(entry.emitter, isSketch, stop);
    m_tracedLines += grid.count();
    const dvec3 weight = entry.weight;
    dropShare(entry);
    entry.cell = cell;
    entry.isSketch = isSketch;
    entry.share = std::move(share);
    reweigh(entry, weight);
}

void SeenHaze::sketch()
{
    std::vector<Entry*> wanting;
    double load = 0;
    for (Entry* entry : m_order) {
        if (entry->cell == 0 && entry->weight != dvec3(0)) {
            wanting.push_back(entry);
            load += hazeLoadOf(entry->emitter);
        }
    }
    if (wanting.empty())
        return;
    const int cell = std::max(cellFor(load, hazeSketchBudget), 2 * cellFor(0, 1));
    for (Entry* entry : wanting)
        trace(*entry, cell * hazeCoarsenessOf(entry->emitter), true, {});
}

bool SeenHaze::refine(const std::stop_token& stop, bool withDarkLights)
{
    const auto next = std::ranges::find_if(m_order, [&](const Entry* entry) {
        return !isRefined(*entry) && (withDarkLights || entry->weight != dvec3(0));
    });
    if (next == m_order.end())
        return false;
    trace(**next, restingCellOf(**next), false, stop);
    return true;
}

void SeenHaze::finish(const std::stop_token& stop)
{
    while (refine(stop)) {
    }
    // Summed anew, so that no rounding is left from earlier weights.
    for (auto& [cell, layer] : m_layers) {
        std::ranges::fill(layer.sum, dvec3(0));
        layer.shining = 0;
    }
    for (Entry* entry : m_order)
        reweigh(*entry, std::exchange(entry->weight, dvec3(0)));
}

double SeenHaze::progress() const
{
    const auto left = std::ranges::count_if(
        m_order, [&](const Entry* entry) { return !isRefined(*entry) && entry->weight != dvec3(0); });
    return left == 0 ? 1 : 1 - static_cast<double>(left) / static_cast<double>(m_order.size());
}

const SeenHaze::Map& SeenHaze::map()
{
    if (std::exchange(m_mappedVersion, m_version) == m_version)
        return m_map;
    std::vector<std::pair<const HazeGrid*, std::vector<vec3>>> shining;
    for (const auto& [cell, layer] : m_layers)
        if (layer.shining > 0)
            shining.emplace_back(&layer.grid, std::vector<vec3>(layer.sum.begin(), layer.sum.end()));
    if (shining.empty())
        return m_map = {};

    const HazeGrid& finest = *shining[0].first;
    const auto cell = static_cast<float>(finest.cell());
    m_map.size = finest.size();
    m_map.cell = cell / static_cast<float>(m_projection->size.x);
    m_map.nodes.resize(finest.count());
    tbb::parallel_for(0, m_map.size.y, [&](int y) {
        for (int x = 0; x < m_map.size.x; ++x) {
            const size_t node = static_cast<size_t>(y) * m_map.size.x + x;
            vec3 sum = shining[0].second[node];
            for (const auto& [grid, values] : std::span(shining).subspan(1))
                sum += grid->blend(values, (vec2(x, y) + 0.5F) * cell, finest.depth(node));
            m_map.nodes[node] = vec4(clamp(sum, 0.0F, 1e30F), finest.depth(node));
        }
    });
    return m_map;
}

} // namespace lampwright
