#pragma once

#include "render/raster/frame.h"
#include "render/scene/error.h"

class QOffscreenSurface;

namespace lampwright {

struct StillOptions {
    ShaderMode shaders = ShaderMode::Specialised;
    int shadowSamples = defaultShadowSamples;
};

/// Draws refined pictures for files. Create and destroy it on the GUI thread; render() may run on any one thread.
class StillRenderer {
public:
    StillRenderer();
    ~StillRenderer();

    /// Throws Error without OpenGL 4.1, and Cancelled.
    Still render(const FrameRequest& request, const StillOptions& options = {}, const Progress& progress = {});

private:
    Still withBounce(const FrameRequest& request, const StillOptions& options, const Progress& progress);

    std::unique_ptr<QOffscreenSurface> m_surface;
};

} // namespace lampwright
