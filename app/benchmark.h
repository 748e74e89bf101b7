#pragma once

#include "render/raster/frame.h"

#include <QJsonObject>

namespace lampwright {

struct BenchmarkOptions {
    ivec2 size{1280, 720};
    int frames = 15;
    ShaderMode shaders = ShaderMode::Specialised;
    bool refine = false; ///< Also times the work at rest, and edits of the refined picture.
};

/// Times edits of the scene in that file, from the document to a finished frame. Throws Error.
QJsonObject runBenchmark(const QString& path, const BenchmarkOptions& options);

} // namespace lampwright
