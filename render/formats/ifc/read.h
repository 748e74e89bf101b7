#pragma once

#include "render/formats/models/model_file.h"

namespace lampwright::ifc {

/// A building in IFC 2x3 or 4, plain or zipped. Throws Error, without naming the file.
ModelFile read(const QByteArray& bytes, const Progress& progress);

} // namespace lampwright::ifc
