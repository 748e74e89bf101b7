#pragma once

#include "render/raster/surfaces.h"
#include "render/trace/haze/seen_haze.h"

namespace lampwright {

/// The haze as composite.frag reads it, for a picture of any size.
class HazeMap {
public:
    SeenHaze& seen() { return m_seen; }

    /// Brings the texture up to date with seen().
    void upload();
    bool isEmpty() const { return !m_texture; }
    void bindTo(Program& program, const Surfaces& surfaces) const;

private:
    SeenHaze m_seen;
    GlTexture m_texture;
    float m_cell = 1;
    int m_version = 0;
};

} // namespace lampwright
