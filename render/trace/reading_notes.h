#pragma once

#include "render/scene/scene.h"

#include <QStringList>

namespace lampwright {

/// A sentence for each liberty that the scene takes in pictures, and that meters ignore.
QStringList meterNotes(const Scene& scene);

} // namespace lampwright
