#pragma once

#include "render/scene/error.h"
#include "render/scene/picture.h"

#include <QByteArray>
#include <QStringList>

namespace lampwright {

/// Throws Error where the file cannot be read or is larger than `limit` bytes.
QByteArray readFile(const QString& path, qint64 limit);

/// Replaces the file all at once. Throws Error, and then leaves any old file as it was.
void writeFile(const QString& path, const QByteArray& bytes);

/// The lower-case suffixes that writePicture() knows.
QStringList pictureSuffixes();

/// By the path's suffix: `picture` as 32-bit EXR, or `image` as PNG or JPEG. Throws Error.
void writePicture(const QString& path, const Picture& picture, const QImage& image);

/// The bytes of a PNG or JPEG file. Throws Error.
QByteArray encodeImage(const QImage& image, const QString& suffix);

/// As RGBA8888. `name` is a hint at the format. Throws Error, without naming the file.
QImage decodeImage(const QByteArray& bytes, const QString& name);

/// A .hdr or .exr picture, by its content. What is negative or not a number becomes 0. Throws Error, without naming the
/// file.
Picture decodeLinearPicture(const QByteArray& bytes);

/// Throws Error where a sky's image is empty or past the limits.
void checkPanoramaSize(const ivec2& size);

/// Text in UTF-8, Latin-1 or whatever its byte order mark says, as UTF-8 without the mark.
QByteArray asUtf8(const QByteArray& text);

/// In lower case.
QString suffixOf(const QString& path);

/// Whether `path` lies in or below `folder` with symbolic links followed, and is not hidden there. Only such files can
/// be taken to have come with a project or model in `folder`.
bool liesWithin(const QString& path, const QString& folder);

/// Throws Error where there are more `things` than `limit`.
void checkLimit(qint64 count, qint64 limit, const char* things);

/// Runs `read`, putting `place` in front of any Error that it throws.
template <typename Read>
auto within(const QString& place, const Read& read)
{
    try {
        return read();
    } catch (const Error& error) {
        throw Error(place + ": " + error.message());
    } catch (const std::bad_alloc&) {
        throw Error(place + ": there is not enough memory to read it");
    }
}

} // namespace lampwright
