#pragma once

#include "render/formats/models/translation.h"

namespace lampwright {

/// Reads a model of the format that `suffix` names. Throws Error.
Translation readWithAssimp(const QString& suffix, const QByteArray& bytes, const MaterialLibrary& library);

} // namespace lampwright
