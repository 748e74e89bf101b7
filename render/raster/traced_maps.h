#pragma once

#include "render/raster/surfaces.h"

namespace lampwright {

class LiveLight;
struct LightMap;

/// A LiveLight's maps as textures. See traced.glsl.
class TracedMaps {
public:
    /// Costs nothing where the maps are as they were.
    void update(const LiveLight& light);
    void clear() { *this = {}; }

    bool isEmpty() const { return !m_lux.texture; }
    /// At rest, pixels look further for a point on their own surface.
    std::vector<Switch> switches(bool isMoving) const;
    void bindTo(Program& program, const Surfaces& surfaces) const;

private:
    struct Map {
        GlTexture texture;
        vec2 corner{0}; ///< In pixels of a picture `width` wide, as is `cell`.
        float cell = 1;
        float width = 1;
        std::shared_ptr<const void> grid; ///< Whose planes are in `texels`.
        std::vector<glm::uvec4> texels;

        void upload(const LightMap& map, const dvec3& origin);
        vec4 placingIn(const Surfaces& surfaces) const;
    };

    Map m_lux;
    Map m_mirrors;
    bool m_searchesWide = false;
    int m_version = -1;
};

} // namespace lampwright
