#pragma once

#include "render/scene/picture.h"

#include <QByteArray>

namespace lampwright {

/// A Radiance picture (.hdr). Throws Error, without naming the file.
Picture decodeRgbe(const QByteArray& bytes);

/// Its values are the picture's, to within 0.4% of each pixel's largest.
QByteArray encodeRgbe(const Picture& picture);

} // namespace lampwright
