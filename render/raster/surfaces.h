#pragma once

#include "render/raster/gpu_scene.h"
#include "render/raster/tiles.h"

namespace lampwright {

/// A cached surface as the processor sees it.
struct SurfaceSample {
    float depth;     ///< 0 where there is none.
    vec3 faceNormal; ///< Along the world's axes, good to half a degree.
};

/// The cache of what the camera sees, over which lights are drawn without touching geometry. See surface.glsl.
class Surfaces {
public:
    Surfaces(Programs& programs, GpuScene& scene) : m_programs(programs), m_scene(scene) {}

    /// It does `meanwhile` while the driver draws, and so need not wait when it reads the tiles back.
    void draw(const Camera& camera, const ivec2& pictureSize, Shading shading, const std::function<void()>& meanwhile);

    const Projection& projection() const { return m_projection; }
    ivec2 pictureSize() const { return m_projection.size; }
    /// Of every texture that parallels the cache: whole tiles, and all layers.
    ivec2 size() const { return m_packed.size(); }
    int layerStride() const { return m_layerStride; }
    bool hasGlass() const { return bool(m_glassTint); }
    bool hasGlow() const { return bool(m_glow); }
    bool hasShades() const { return bool(m_shades); }

    /// Sets the uniforms of surface.glsl and the cache's other textures.
    void bindTo(Program& program) const;

    /// Parallels the cache, with 1 where it shows one of these objects. It may draw, and so change the render target.
    const GlTexture& maskOf(const QList<Id>& objects) const;

    const Tiles& tiles() const { return m_tiles; }
    std::vector<SurfaceSample> read() const;

private:
    void drawIntoCache();
    void drawParts(const char* fragment, bool translucent, int firstRow, const QList<Id>* only = nullptr) const;
    void drawGlass();
    void measureTiles(const std::function<void()>& meanwhile);

    Programs& m_programs;
    GpuScene& m_scene;
    Projection m_projection{{}, {1, 1}};
    dmat4 m_cameraToClip{1};
    bool m_classic = false;
    int m_layerStride = 0;
    GlTexture m_packed;
    GlTexture m_faceNormals;
    GlTexture m_glow;
    GlTexture m_shades;
    GlTexture m_glassTint;
    GlTexture m_depth;
    GlTexture m_stripMeasures;
    Tiles m_tiles;
    mutable std::vector<std::pair<QList<Id>, GlTexture>> m_masks; ///< Those used last.
};

} // namespace lampwright
