#include "render/report/logo.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"

#include <QBuffer>
#include <QImageReader>

namespace lampwright {
namespace {

QImage logoForPrint(const QByteArray& bytes, const QString& path)
{
    // This refuses what is too large, and a drawing that names other files.
    QImage image = decodeImage(bytes, path);
    const QSize size = image.size().scaled(1200, 600, Qt::KeepAspectRatio).expandedTo({1, 1});
    QBuffer buffer;
    buffer.setData(bytes);
    // A drawing's own size is often that of an icon.
    if (QImageReader reader(&buffer, suffixOf(path).toLatin1()); reader.canRead() && reader.format() == "svg") {
        reader.setScaledSize(size);
        return reader.read();
    }
    return image.width() > size.width() ? image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation) : image;
}

} // namespace

QImage readLogo(const QString& path)
{
    if (path.isEmpty())
        return {};
    return within("the logo", [&] {
        const QByteArray bytes = readFile(path, limits::imageBytes);
        return within(path, [&] { return logoForPrint(bytes, path); });
    });
}

} // namespace lampwright
