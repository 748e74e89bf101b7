#pragma once

#include "render/raster/frame.h"
#include "render/scene/error.h"
#include "render/scene/final_picture.h"

class QOffscreenSurface;

namespace lampwright {

struct StillOptions {
    ShaderMode shaders = ShaderMode::Specialised;
    int shadowSamples = defaultShadowSamples;
    bool isClear = false; ///< See PictureExtras.
};

/// Draws refined pictures for files. Create and destroy it on the GUI thread; render() may run on any one thread.
class StillRenderer {
public:
    StillRenderer();
    ~StillRenderer();

    /// Throws Error without OpenGL 4.1, and Cancelled.
    FinalPicture render(const FrameRequest& request, const StillOptions& options = {}, const Progress& progress = {});

private:
    FinalPicture withBounce(const FrameRequest& request, const StillOptions& options, const Progress& progress);
    FinalPicture withoutBounce(const FrameRequest& request, const StillOptions& options, const Progress& progress);

    std::unique_ptr<QOffscreenSurface> m_surface;
};

} // namespace lampwright
