#pragma once

#include "render/raster/reach.h"
#include "render/raster/shader_source.h"

#include <functional>
#include <span>

namespace lampwright {

/// One texel of tiles.frag's output.
struct TileMeasure {
    float nearest;
    float furthest; ///< 0 where there is no surface.
    float distantLimit;
    std::uint32_t slices; ///< A bit for each slice of depth that holds a surface, modulo 32.
};

/// A square of pixels that shows some surface.
struct Tile {
    std::span<const Sphere> spheres; ///< They hold all of it. Relative to the camera's position.
    float distantLimit;              ///< The least of its pixels'; see surface.glsl.
};

/// Where in space the cached surfaces are, tile by tile, so that a light is drawn only where it can arrive.
class Tiles {
public:
    Tiles() = default;
    /// Rows from `layerRows` on belong to the glass layer.
    Tiles(const Projection& projection, const ivec2& count, int layerRows, std::span<const TileMeasure> strips);

    /// Triangles for cover() over the tiles that `isWanted`.
    std::vector<vec2> where(const std::function<bool(const Tile&)>& isWanted) const;
    const std::vector<Sphere>& spheres() const { return m_spheres; }

private:
    void addSpheres(const Projection& projection, const ivec2& tile, const TileMeasure& measure);

    ivec2 m_count{0};
    std::vector<Sphere> m_spheres;
    std::vector<size_t> m_firstSphere{0}; ///< Of each tile, and one past the last.
    std::vector<float> m_distantLimits;
};

} // namespace lampwright
