#pragma once

#include "render/scene/picture.h"

#include <QStringList>

namespace lampwright {

QStringList panoramaSuffixes();

/// As OpenEXR or a Radiance picture, by the path's suffix. Throws Error.
void writePanorama(const QString& path, const Picture& picture);

} // namespace lampwright
