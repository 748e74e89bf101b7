#pragma once

#include <QImage>

namespace lampwright {

/// At a size that suits print. Null for an empty path. Throws Error.
QImage readLogo(const QString& path);

} // namespace lampwright
