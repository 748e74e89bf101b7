#pragma once

#include "render/scene/picture.h"

#include <QByteArray>
#include <QString>

namespace lampwright {

/// Throws Error where the file cannot be read or is larger than `limit` bytes.
QByteArray readFile(const QString& path, qint64 limit);

/// Replaces the file all at once. Throws Error, and then leaves any old file as it was.
void writeFile(const QString& path, const QByteArray& bytes);

/// By the path's suffix: `picture` as 32-bit EXR, or `image` as PNG or JPEG. Throws Error.
void writePicture(const QString& path, const Picture& picture, const QImage& image);

} // namespace lampwright
