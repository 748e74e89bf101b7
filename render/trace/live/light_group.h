#pragma once

#include "render/trace/live/estimates.h"
#include "render/trace/live/virtual_lights.h"

#include <stop_token>

namespace lampwright {

/// One light as the live picture has it.
struct LiveMember : WeightedEmitter {
    bool isDrawn = true; ///< OpenGL draws its direct light, which is then traced only for mirrors.
};

/// What is traced for the sensors of a grid.
struct GridTally {
    explicit GridTally(size_t count = 0) : bounced(count), direct(count) {}

    Estimates bounced;
    Estimates direct;

    /// The `detail` is that of the bounced light.
    Field lux(const ViewGrid& grid, Detail detail) const;
};

/// Lights that are traced together for the live picture.
class LightGroup {
public:
    /// The `survey` is from what `view` shows, and needed only for daylight. Without `virtualSets` nothing bounces.
    LightGroup(const std::shared_ptr<const RayScene>& rays, const std::vector<LiveMember>& members,
               const ViewGrid& view, const Survey& survey, unsigned virtualSets);

    /// Roughly the direct lux that each member gives the view, as a part of all. Zero for a handful.
    const std::vector<double>& worth() const { return m_worth; }
    /// Takes up a new choice of which members are drawn.
    void setDrawn(const std::vector<LiveMember>& members);

    /// Adds one quick estimate at each sensor that `isWanted`. The same arguments give the same noise.
    void sketch(
        const ViewGrid& grid, GridTally& tally, unsigned seed,
        const std::function<bool(unsigned)>& isWanted = [](unsigned) { return true; }) const;

    /// Brings every sensor up to that many paths. Throws Cancelled, and keeps what was done. Except for plain lux, no
    /// path counts for more than many times the `expected` lux: a rare glint would be smoothed into a blotch.
    void trace(const ViewGrid& grid, GridTally& tally, const Field& expected, unsigned seed, unsigned paths,
               const std::stop_token& stop) const;

private:
    const LightSet* directFor(const ViewGrid& grid) const;

    LightSet m_all;
    std::optional<LightSet> m_undrawn;
    std::vector<double> m_worth;
    std::optional<VirtualLights> m_virtual;
};

} // namespace lampwright
