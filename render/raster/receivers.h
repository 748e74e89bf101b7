#pragma once

#include "render/raster/surfaces.h"
#include "render/rays/ray_scene.h"
#include "render/scene/error.h"

namespace lampwright {

/// Where one pixel's shadow rays start, in the RayScene's space.
struct PixelReceiver {
    vec3 departure{0};
    vec3 normal{0};
    vec3 faceNormal{0};
    float pixelSize = 0; ///< 0 where there is no surface.
    unsigned part = Hit::none;
    float toBack = 0;        ///< For a shade, how far behind `departure` its other side is.
    bool joinsRight = false; ///< Whether the next pixel shows the same smooth surface.
    bool joinsBelow = false;

    bool exists() const { return pixelSize > 0; }
    bool isShade() const { return toBack > 0; }
    bool joins(const PixelReceiver& other) const;
};

/// The ways to a pixel's left, right, upper and lower neighbours.
inline constexpr std::array<ivec2, 4> pixelSides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// The cached surfaces, ready for rays. They parallel the cache's textures.
class Receivers {
public:
    /// Rays are traced in square blocks of this side.
    static constexpr int blockSize = 8;

    /// Throws Cancelled.
    Receivers(const Surfaces& surfaces, std::shared_ptr<const RayScene> rays, const std::stop_token& stop);

    const RayScene& rays() const { return *m_rays; }
    const Projection& projection() const { return m_projection; }
    ivec2 size() const { return m_size; }
    ivec2 blocks() const { return m_size / blockSize; }
    int layerStride() const { return m_layerStride; }

    size_t indexOf(const ivec2& pixel) const { return static_cast<size_t>(pixel.y) * m_size.x + pixel.x; }
    const PixelReceiver& at(const ivec2& pixel) const { return m_receivers[indexOf(pixel)]; }
    /// Holds the block's receivers; the radius is negative where it has none.
    const Sphere& boundsOf(const ivec2& block) const { return m_bounds[block.y * blocks().x + block.x]; }
    /// Whether the neighbour on that side shows the same smooth surface.
    bool joinsNext(const ivec2& pixel, const ivec2& side) const
    {
        const ivec2 first = min(pixel, pixel + side);
        return first.x >= 0 && first.y >= 0 && (side.x != 0 ? at(first).joinsRight : at(first).joinsBelow);
    }
    /// Whether a neighbour to any of the four sides shows another surface.
    bool isOnEdge(const ivec2& pixel) const;

    /// Finds what the camera sees through these points, which are all in one layer.
    void look(std::span<const vec2> points, std::span<PixelReceiver> found) const;

    /// Calls `work` for every block, from several threads. Throws Cancelled.
    void forEachBlock(const std::stop_token& stop, const std::function<void(const ivec2& block)>& work) const;

private:
    void fillBlock(const ivec2& block, const std::vector<SurfaceSample>& samples);
    void joinBlock(const ivec2& block);
    Segment sightLine(const vec2& point) const;

    std::shared_ptr<const RayScene> m_rays;
    Projection m_projection;
    ivec2 m_size;
    int m_layerStride;
    std::vector<PixelReceiver> m_receivers;
    std::vector<Sphere> m_bounds;
};

inline constexpr int blockPixels = Receivers::blockSize * Receivers::blockSize;

/// The pixels of a block, in groups of 4 × 4 so that neighbours in the list make coherent packets of rays.
inline ivec2 pixelInBlock(const ivec2& block, int index)
{
    return block * Receivers::blockSize + ivec2((index & 3) + (index >> 2 & 4), (index >> 2 & 3) + (index >> 3 & 4));
}

} // namespace lampwright
