#pragma once

#include "render/formats/models/translation.h"

namespace lampwright {

/// Reads a model of the format that `suffix` names. `materials` is an OBJ's library. Throws Error.
Translation readWithAssimp(const QString& suffix, const QByteArray& bytes, const QByteArray& materials);

} // namespace lampwright
