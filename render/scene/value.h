#pragma once

#include "render/scene/file_link.h"
#include "render/scene/geometry.h"

#include <variant>

namespace lampwright {

/// The value of any property. An optional one that is absent is std::monostate; a choice is its name in the file.
using Value = std::variant<std::monostate, bool, double, dvec2, dvec3, QString, FileLink, QStringList>;

} // namespace lampwright
