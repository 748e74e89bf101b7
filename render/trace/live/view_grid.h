#pragma once

#include "render/scene/camera.h"
#include "render/trace/vertex.h"

#include <functional>

namespace lampwright {

/// RGB for each point of a grid.
using Field = std::vector<vec3>;

/// A surface that the camera sees, at one point of a grid over the picture.
struct Glimpse {
    vec3 position{0};
    vec3 normal{0};
    float cellSize = 0; ///< In metres there; 0 where there is no surface.

    explicit operator bool() const { return cellSize > 0; }
    /// How well light on the other one stands for light here, from 0 to 1.
    float likenessTo(const Glimpse& other) const;
};

/// For each point of a grid, how much of a value passes to the point on its right (x) and the one below (y).
using Links = std::vector<vec2>;

/// Sensors on what a camera sees, a few pixels apart.
class ViewGrid {
public:
    enum class Kind {
        Solid,    ///< On the surfaces themselves, behind any glass.
        Glossy,   ///< The same, and `glossy` is filled.
        Mirrored, ///< On what polished surfaces show.
    };

    /// As fine as it can be with about that many sensors, though for solids never finer than 2 pixels.
    ViewGrid(const RayScene& rays, const Projection& camera, Kind kind, int mostSensors);

    size_t count() const { return seen.size(); }
    ivec2 placeOf(size_t index) const { return {index % size.x, index / size.x}; }
    /// The point whose cell holds that pixel, or -1.
    int indexAt(const vec2& pixel) const;
    /// The centre of its cell.
    vec2 pixelOf(size_t index) const;

    /// Calls `work` from several threads, with the indices of points that have a sensor and lie near each other.
    void forEachPatch(const std::function<void(std::span<const unsigned>)>& work) const;
    /// Cuts the links that pass through a wall too thin for the grid to see.
    void cutLinksAtWalls(const RayScene& rays);

    Projection projection;
    Kind kind;
    int cell = 1;    ///< In pixels.
    ivec2 corner{0}; ///< Of its first cell, in pixels.
    ivec2 size{0};   ///< In cells.
    std::vector<Glimpse> seen;
    std::vector<Glimpse> lit; ///< Where the sensors are: the same, or what is seen in a mirror.
    std::vector<Sensor> sensors;
    Links links;

    /// A surface whose rough gloss takes light from some directions more than from others.
    struct Glossy {
        Vertex vertex;
        vec3 toLux; ///< From its luminance to the even lux that would give the same.
    };
    std::vector<std::optional<Glossy>> glossy;

    // Only where it is of mirrors.
    Field tint; ///< From a sensor's lux to the luminance that the mirror gets.
    Field glow;
    std::vector<vec4> lobes; ///< The mirrored direction, and in w the angle that the point stands for.
    Field skyTint;           ///< What gets through from the sky that way.
    Field skyward;           ///< Where the ray leaves the scene only after further mirrors; `tint` is then the sky's.
    Links blur;              ///< For the mirror's roughness.

private:
    void fitToMirrors(const RayScene& rays, int mostSensors);
    /// Fills `lines` and `hits` for the points at these indices, or for places beside them in their cells.
    void cast(const RayScene& rays, std::span<const unsigned> indices, bool offCentre, std::span<Segment> lines,
              std::span<Hit> hits) const;
    void look(const RayScene& rays);
    void lookInMirror(const RayScene& rays, size_t index, Segment ray, const Hit& hit);
    void link();
};

/// Carries values from one grid to a finer one of the same view, along surfaces and not across their edges.
class Resampler {
public:
    Resampler(const ViewGrid& from, const ViewGrid& to);

    Field operator()(const Field& values) const;

private:
    struct Taps {
        glm::uvec4 indices{0};
        vec4 weights{0};
    };

    std::vector<Taps> m_taps;
};

} // namespace lampwright
