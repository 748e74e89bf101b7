#pragma once

#include "render/raster/compositor.h"
#include "render/raster/light_pass.h"

namespace lampwright {

/// What all pictures of one scene share on one OpenGL context.
struct RasterResources {
    static constexpr size_t defaultShadowBudget = size_t{768} << 20U;

    RasterResources(QOffscreenSurface& surface, ShaderMode mode, size_t shadowBudget = defaultShadowBudget)
        : context(surface), programs(mode), shadowMaps(programs, scene, shadowBudget)
    {
    }

    GlContext context;
    Programs programs;
    TextureCache textures;
    GpuScene scene{programs, textures};
    ShadowMaps shadowMaps;
    TracedMaps traced;
    HazeMap haze;
};

/// The stages of one picture at one size: its surfaces, the light passes over them, and their composition.
class Canvas {
public:
    /// How much of the work for the last request a new one outdates.
    enum class Change {
        None,
        Shares,     ///< Materials or the lighting model.
        Visibility, ///< The camera, the size or the casters; so shadow masks and edges too.
    };

    explicit Canvas(RasterResources& resources);

    Change changeFor(const FrameRequest& request, const ivec2& size) const;
    /// Brings the surfaces, visible lights and lighting model up to date. See Surfaces::draw() for `meanwhile`.
    Change prepare(const FrameRequest& request, const ivec2& size, const std::function<void()>& meanwhile = [] {});

    /// These throw Cancelled.
    void traceEdges(const std::stop_token& stop);
    void traceFixtures(const std::stop_token& stop);
    std::shared_ptr<const ShadowMask> traceMask(const Emitter& emitter, int samples, const std::stop_token& stop);

    const Surfaces& surfaces() const { return m_surfaces; }
    LightPass& lightPass() { return m_lightPass; }
    Compositor& compositor() { return m_compositor; }

private:
    const Receivers& receivers(const std::stop_token& stop);

    RasterResources& m_resources;
    Surfaces m_surfaces;
    LightPass m_lightPass;
    Compositor m_compositor;
    std::optional<Receivers> m_receivers;
    VisibilityWorkspace m_workspace;
    int m_surfaceVersion = -1;
    int m_casterVersion = -1;
};

} // namespace lampwright
