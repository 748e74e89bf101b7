#pragma once

#include "render/raster/canvas.h"
#include "render/raster/still.h"

namespace lampwright {

/// A view that holds still, on an OpenGL context of its own, to which refined lights are added.
class RefinedView {
public:
    /// Throws Error without OpenGL 4.1, and Cancelled.
    RefinedView(QOffscreenSurface& surface, const FrameRequest& request, const StillOptions& options,
                const std::stop_token& stop);

    /// Black, and the size that add() needs.
    GlTexture newSum() const;
    /// Draws the light, or a sky's sun, into `sum`. `share` keeps its shadows, for as long as it does not move. Throws
    /// Cancelled.
    void add(const Light& light, Share& share, const GlTexture& sum, const std::stop_token& stop);
    /// Shows the skies' domes, the haze and the visible lights of a request that differs from the first in nothing but
    /// its lights. Throws Cancelled.
    void showTheRest(const FrameRequest& request, const std::stop_token& stop);
    Compositor& compositor() { return m_canvas.compositor(); }

private:
    int m_shadowSamples;
    RasterResources m_resources;
    Canvas m_canvas{m_resources};
    Background m_skies; ///< Whose light has been traced.
};

} // namespace lampwright
