#pragma once

#include "render/trace/live/light_memory.h"

namespace lampwright {

/// Traced light on a grid over the picture: lux on solids, or the luminance that mirrors get.
struct LightMap {
    std::shared_ptr<const ViewGrid> grid;
    Field values;
};

/// The lights that an edit has changed, as they were and as they are, and the others where those are few.
struct LightChange {
    std::shared_ptr<const LightGroup> before;
    std::shared_ptr<const LightGroup> after;
    std::shared_ptr<const LightGroup> others;
};

/// One of the live picture's two traced layers. It has a base, which is the light of some earlier moment, and sketches
/// what has changed since.
class LiveLayer {
public:
    explicit LiveLayer(ViewGrid::Kind kind) : m_kind(kind) {}

    /// Drops the base. What was found for it is remembered.
    void setView(const std::shared_ptr<const RayScene>& rays, const Projection& projection, bool hasSky);
    /// Mirrors show it from now on.
    void setSky(const Background& sky) { m_sky = sky; }
    /// Drops the base and the memory.
    void forget();
    /// Makes what is shown the base, to be traced anew.
    void takeAsBase();

    const ViewGrid& coarseGrid() const { return *m_coarse; }
    const LightMap& map() const { return m_map; }

    /// `lights` are those of the base.
    void showBase(const LightGroup& lights);
    void showChange(const LightGroup& lights, const LightChange& change);
    /// Brings the base up to that many paths at each point of a fine grid. Throws Cancelled.
    void refine(const LightGroup& lights, unsigned paths, const std::stop_token& stop);

private:
    void requireBase(const LightGroup& lights);
    Field sketchOf(const LightGroup& lights) const;
    void show(const Field& lux);

    ViewGrid::Kind m_kind;
    std::shared_ptr<const RayScene> m_rays;
    Background m_sky;
    bool m_hasSky = false; ///< Even one that is dark for now.
    std::shared_ptr<const ViewGrid> m_coarse;
    std::shared_ptr<const ViewGrid> m_fine; ///< Once there is one, all fields are on it.
    std::optional<Resampler> m_toFine;
    std::optional<Field> m_base;
    Field m_shown;
    std::optional<GridTally> m_traced;
    LightMemory m_memory;
    unsigned m_seed = 0;

    std::shared_ptr<const LightGroup> m_sketchedBefore; ///< What the next two are of.
    Field m_before;
    Field m_others;
    LightMap m_map;
};

} // namespace lampwright
