#include "render/trace/live/light_memory.h"

#include "render/rays/parallel.h"

namespace lampwright {

void LightMemory::keep(const ViewGrid& grid, const GridTally& tally, bool isTraced)
{
    const size_t mostRecords = std::max<size_t>(160'000, 2 * grid.count());
    for (size_t i = 0; i < grid.count(); ++i)
        if (const Glimpse& lit = grid.lit[i]; lit && tally.bounced[i].count > 0)
            m_records.push_back({lit.position, lit.normal, lit.cellSize, tally.bounced[i], tally.direct[i], isTraced});
    if (m_records.size() > mostRecords)
        m_records.erase(m_records.begin(), m_records.end() - static_cast<std::ptrdiff_t>(mostRecords * 3 / 4));
}

std::vector<int> LightMemory::placesIn(const RayScene& rays, const ViewGrid& grid) const
{
    const Projection& camera = grid.projection;
    const vec3 eye(camera.eye - rays.origin());
    const glm::mat3 axes(camera.aim.across, -camera.aim.up, camera.aim.direction);
    const vec2 half(camera.size / 2.0);
    const vec2 zoom = half / vec2(camera.halfExtent);
    std::vector<int> places(m_records.size(), -1);
    tbb::parallel_for(tbb::blocked_range<size_t>(0, places.size(), 4096), [&](const tbb::blocked_range<size_t>& range) {
        for (size_t i = range.begin(); i < range.end(); ++i) {
            const Record& record = m_records[i];
            const vec3 local = (record.position - eye) * axes;
            const int index =
                local.z > 0 ? grid.indexAt(half + zoom * vec2(local) / (camera.orthographic ? 1 : local.z)) : -1;
            if (index < 0)
                continue;
            // What was found from afar has too little detail for a close view.
            const Glimpse& lit = grid.lit[index];
            if (record.cellSize < 4 * lit.cellSize &&
                lit.likenessTo({record.position, record.normal, lit.cellSize}) > 0.6F)
                places[i] = index;
        }
    });
    return places;
}

GridTally LightMemory::recall(const RayScene& rays, const ViewGrid& grid) const
{
    GridTally tally(grid.count());
    const std::vector<int> places = placesIn(rays, grid);
    for (size_t i = 0; i < places.size(); ++i) {
        if (places[i] < 0)
            continue;
        tally.bounced[places[i]] += m_records[i].bounced;
        tally.direct[places[i]] += m_records[i].direct;
    }
    return tally;
}

GridTally LightMemory::takeTraced(const RayScene& rays, const ViewGrid& grid)
{
    GridTally tally(grid.count());
    const std::vector<int> places = placesIn(rays, grid);
    size_t left = 0;
    for (size_t i = 0; i < places.size(); ++i) {
        if (places[i] < 0)
            m_records[left++] = m_records[i];
        else if (m_records[i].isTraced)
            tally.bounced[places[i]] += m_records[i].bounced;
    }
    m_records.resize(left);
    return tally;
}

} // namespace lampwright
