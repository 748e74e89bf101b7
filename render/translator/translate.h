#pragma once

#include "render/formats/models/translation.h"

namespace lampwright {

/// Reads a model of the format that `suffix` names. An OBJ must be in UTF-8. Throws Error.
Translation translate(const QString& suffix, const QByteArray& bytes, const MaterialLibrary& library);

} // namespace lampwright
