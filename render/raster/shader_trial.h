#pragma once

#include "render/raster/frame.h"
#include "render/scene/error.h"

class QOffscreenSurface;

namespace lampwright {

/// One light's pass over a picture, with one kind of program.
struct ShaderTrial {
    QString source;            ///< The fragment shader, with its comments.
    double compileSeconds = 0; ///< What the first pass takes beyond the others.
    double passSeconds = 0;    ///< The quickest of several.
};

/// Makes an OpenGL context of its own on the calling thread. Throws Error and Cancelled.
ShaderTrial tryShader(QOffscreenSurface& surface, const FrameRequest& request, const Light& light, ShaderMode mode,
                      const std::stop_token& stop = {});

} // namespace lampwright
