#pragma once

#include "render/scene/drawing.h"
#include "render/scene/error.h"

namespace lampwright::dxf {

/// What a text DXF file shows in its model space, seen from above. Throws Error, without naming the file.
Drawing read(const QByteArray& bytes, const Progress& progress = {});

} // namespace lampwright::dxf
