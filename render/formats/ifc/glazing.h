#pragma once

#include "render/scene/model.h"

namespace lampwright::ifc {

/// Some exporters write a pane as its two faces with no rim between them, which would dim light twice. This leaves one
/// of each such pair. Closed panes count once as they are. Null where there are too many triangles to compare.
std::shared_ptr<const Mesh> withSingleSheets(const std::shared_ptr<const Mesh>& glass);

/// How many panes light passes on its way through the middle of a window's glass.
int panesAmong(const std::vector<Part>& glass);

} // namespace lampwright::ifc
