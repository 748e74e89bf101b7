#pragma once

#include "render/raster/shadow_layout.h"
#include "render/raster/surfaces.h"

namespace lampwright {

struct ShadowMap {
    ShadowLayout layout;
    GlTexture depths;
    int casterVersion = -1;
    std::uint64_t drawnAt = 0;
    std::uint64_t usedAt = 0;

    /// Sets what shadow.glsl needs for one light of a batch, after the light's own values.
    void bindTo(Program& program, int slot, const Projection& camera) const;
};

/// One shadow map for each light, within a memory budget. A map that was dropped is drawn again, the same to the bit.
class ShadowMaps {
public:
    ShadowMaps(Programs& programs, GpuScene& scene, size_t budgetBytes)
        : m_programs(programs), m_scene(scene), m_budget(budgetBytes)
    {
    }

    /// The layout for a light that is one of `lightCount`; the more there are, the coarser, to fit the budget. Nothing
    /// if it casts no shadows.
    std::optional<ShadowLayout> layoutFor(Id light, const Emitter& emitter, const Surfaces& seen,
                                          size_t lightCount) const;

    /// Draws the map unless it is up to date. This changes the target of drawing.
    const ShadowMap& require(Id light, const ShadowLayout& layout);
    /// The light's map as it stands, however old; null if it has none.
    const ShadowMap* find(Id light) const;
    bool isCurrent(Id light, const ShadowLayout& layout) const;

    size_t bytes() const { return m_bytes; }
    std::uint64_t drawCount() const { return m_drawCount; }

private:
    void makeRoom(size_t needed);
    void draw(const ShadowMap& map);
    void drawSolid(const GpuPart& part, const ShadowLayout& layout, const ShadowLayout::Face& face, Program& program);

    Programs& m_programs;
    GpuScene& m_scene;
    size_t m_budget;
    size_t m_bytes = 0;
    std::uint64_t m_useCount = 0;
    std::uint64_t m_drawCount = 0;
    std::map<Id, ShadowMap> m_maps;
};

/// The most lights that one pass draws, and so the most maps that must be kept at once.
inline constexpr size_t largestBatch = 4;

} // namespace lampwright
