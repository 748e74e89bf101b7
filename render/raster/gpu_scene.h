#pragma once

#include "render/raster/caster_mesh.h"
#include "render/raster/programs.h"
#include "render/raster/texture_cache.h"

namespace lampwright {

struct GpuMesh {
    struct Caster {
        GlVertices vertices;
        std::vector<CasterPiece::Level> levels;
        Box bounds;
    };

    GlVertices vertices;
    std::vector<Caster> casters;  ///< Made when a shadow map first needs them.
    std::optional<bool> isClosed; ///< Whether most of it bounds solids. Found when it is first drawn as glass.
};

struct GpuPart : Part {
    std::shared_ptr<GpuMesh> gpu;
    Box worldBounds;
    double stretch = 1; ///< The most that its transform lengthens anything.
};

/// The scene's objects as OpenGL draws them.
class GpuScene {
public:
    GpuScene(Programs& programs, TextureCache& textures) : m_programs(programs), m_textures(textures) {}

    void update(const std::vector<Object>& objects);

    const std::vector<Object>& objects() const { return m_objects; }
    const std::vector<GpuPart>& parts() const { return m_parts; }
    const Box& bounds() const { return m_bounds; }
    bool hasGlass() const { return m_hasGlass; }
    bool hasGlow() const { return m_hasGlow; }
    bool hasShades() const { return m_hasShades; }

    /// Rises whenever anything about the surfaces changes.
    int surfaceVersion() const { return m_surfaceVersion; }
    /// Rises only with changes that can move a shadow.
    int casterVersion() const { return m_casterVersion; }

    void prepareCasters();

    /// Makes current the program of `fragment` (one that includes paint.glsl) with the part's material.
    Program& usePaint(const char* fragment, const GpuPart& part, bool classic = false);

private:
    Programs& m_programs;
    TextureCache& m_textures;
    std::vector<Object> m_objects;
    std::vector<GpuPart> m_parts;
    Box m_bounds;
    bool m_hasGlass = false;
    bool m_hasGlow = false;
    bool m_hasShades = false;
    int m_surfaceVersion = 0;
    int m_casterVersion = 0;
};

/// Whether all light stops at every point of the surface.
bool isSolid(const Material& material);

/// Whether any of `box` can lie within the sides and near plane of the view that `toClip` projects.
bool isInView(const Box& box, const dmat4& toClip);

} // namespace lampwright
