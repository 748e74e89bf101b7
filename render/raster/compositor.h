#pragma once

#include "render/raster/sums.h"
#include "render/raster/surfaces.h"

namespace lampwright {

/// Turns sums of light over the cached surfaces into pictures.
class Compositor {
public:
    Compositor(Programs& programs, const Surfaces& surfaces) : m_programs(programs), m_surfaces(surfaces) {}

    /// Compiles the programs for any number of sums.
    void warmUp(const FrameRequest& request);

    /// Drops what was made for the surfaces as they were.
    void restart(bool keepEdges);
    bool hasEdges() const { return bool(m_edgeCoverage); }
    /// See traceEdgeCoverage().
    void setEdges(GlTexture coverage) { m_edgeCoverage = std::move(coverage); }

    Display meter(const SumTextures& sums, const FrameRequest& request);
    QImage image(const SumTextures& sums, const FrameRequest& request, const Display& display);
    Picture picture(const SumTextures& sums, const FrameRequest& request);

private:
    /// Linear without a `display`.
    void compose(const GlTexture& target, const SumTextures& sums, const FrameRequest& request, const Display* display,
                 int stride = 1);
    void smooth(GlTexture& picture, GlTexture& spare, const TexelFormat& format);

    Programs& m_programs;
    const Surfaces& m_surfaces;
    GlTexture m_backdrop;
    bool m_isBackdropCurrent = false;
    GlTexture m_edgeCoverage;
    GlTexture m_image;
    GlTexture m_spareImage;
};

} // namespace lampwright
