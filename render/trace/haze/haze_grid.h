#pragma once

#include "render/lights/emitter.h"
#include "render/scene/error.h"
#include "render/trace/haze/hazy_air.h"

namespace lampwright {

/// One light's haze at weight 1, over the nodes of a HazeGrid that it reaches.
struct HazeShare {
    ivec2 corner{0};
    ivec2 size{0};
    std::vector<vec3> values;
};

/// Sightlines through the centres of square cells of the picture.
class HazeGrid {
public:
    /// `air` must outlive it. `cell` is in pixels.
    HazeGrid(const HazyAir& air, const Projection& projection, int cell);

    int cell() const { return m_cell; }
    ivec2 size() const { return m_size; }
    size_t count() const { return m_depths.size(); }
    /// Of the solid surface at a node; 0 where there is none.
    float depth(size_t node) const { return m_depths[node]; }

    /// A sketch takes a few samples of each line; otherwise there are many, and more where gobos or shadows call for
    /// them. Nothing is random. Throws Cancelled.
    HazeShare trace(const Emitter& emitter, bool isSketch, const std::stop_token& stop) const;
    /// From a value for each node: that at a place in the picture which shows a surface at that depth.
    vec3 blend(std::span<const vec3> values, const vec2& pixel, float surfaceDepth) const;

private:
    class Tracing;

    size_t indexOf(const ivec2& node) const { return static_cast<size_t>(node.y) * m_size.x + node.x; }

    const HazyAir& m_air;
    Projection m_projection;
    int m_cell;
    ivec2 m_size;
    std::vector<Sightline> m_lines;
    std::vector<float> m_depths;
};

} // namespace lampwright
