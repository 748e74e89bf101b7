#pragma once

#include "render/scene/picture.h"

#include <QByteArray>

namespace lampwright {

/// A Radiance picture (.hdr). Throws Error, without naming the file.
Picture decodeRgbe(const QByteArray& bytes);

} // namespace lampwright
