#pragma once

#include "render/trace/live/light_group.h"

namespace lampwright {

/// Diffuse light that earlier views have found, kept in world space so that the next view need not find it again.
class LightMemory {
public:
    void clear() { m_records.clear(); }

    /// Keeps the estimates that are not empty. Past a limit, the oldest are forgotten.
    void keep(const ViewGrid& grid, const GridTally& tally, bool isTraced);

    /// All that is known at the grid's points.
    GridTally recall(const RayScene& rays, const ViewGrid& grid) const;
    /// Takes out all that is known there, and gives only what a final picture can build on: traced, bounced light.
    GridTally takeTraced(const RayScene& rays, const ViewGrid& grid);

private:
    struct Record {
        vec3 position;
        vec3 normal;
        float cellSize;
        Estimate bounced;
        Estimate direct;
        bool isTraced;
    };

    /// For each record, the point of the grid that it holds for, or -1.
    std::vector<int> placesIn(const RayScene& rays, const ViewGrid& grid) const;

    std::vector<Record> m_records;
};

} // namespace lampwright
