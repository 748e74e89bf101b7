#include "render/formats/files.h"
#include "render/scene/limits.h"

#include <QBuffer>
#include <QImageReader>
#include <QImageWriter>
#include <QThread>
#include <QXmlStreamReader>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>

namespace lampwright {
namespace {

QByteArray encodeExr(const Picture& picture)
{
    Imf::Header header(picture.size.x, picture.size.y);
    Imf::FrameBuffer frame;
    int channel = 0;
    for (const char* name : {"R", "G", "B"}) {
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        frame.insert(name, Imf::Slice::Make(Imf::FLOAT, &picture.pixels.front()[channel++], header.dataWindow(),
                                            sizeof(vec3), sizeof(vec3) * picture.size.x));
    }
    Imf::setGlobalThreadCount(QThread::idealThreadCount());
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(frame);
        file.writePixels(picture.size.y);
    }
    return QByteArray::fromStdString(stream.str());
}

/// Qt draws whatever file an SVG names, so a stranger's project could put the user's photographs into a report.
void checkSelfContained(const QByteArray& svg)
{
    QXmlStreamReader xml(svg);
    while (!xml.atEnd())
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"image")
            throw Error("it is an SVG drawing that holds or names other pictures; save it as PNG");
    if (xml.hasError())
        throw Error("it is a damaged or compressed SVG drawing; save it as PNG");
}

} // namespace

QStringList pictureSuffixes()
{
    return {"png", "exr", "jpg", "jpeg"};
}

void writePicture(const QString& path, const Picture& picture, const QImage& image)
{
    const QString suffix = suffixOf(path);
    if (!pictureSuffixes().contains(suffix))
        throw Error(QString("%1: a picture's name must end in .%2").arg(path, pictureSuffixes().join(", .")));
    writeFile(path, suffix == "exr" ? encodeExr(picture) : encodeImage(image, suffix));
}

QByteArray encodeImage(const QImage& image, const QString& suffix)
{
    QBuffer buffer;
    QImageWriter writer(&buffer, suffix.toLatin1());
    writer.setQuality(suffix == "png" ? 70 : 95); // For PNG this picks quick compression.
    if (!writer.write(image))
        throw Error("the image cannot be encoded: " + writer.errorString());
    return buffer.data();
}

QImage decodeImage(const QByteArray& bytes, const QString& name)
{
    [[maybe_unused]] static const bool isLimited = [] {
        QImageReader::setAllocationLimit(4 * limits::imageSide * limits::imageSide / limits::megabyte);
        return true;
    }();
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer, suffixOf(name).toLatin1());
    if (reader.canRead() && reader.format().startsWith("svg"))
        checkSelfContained(bytes);
    checkLimit(std::max(reader.size().width(), reader.size().height()), limits::imageSide, "pixels a side");
    QImage image = reader.read();
    if (image.isNull())
        throw Error("it cannot be read as an image: " + reader.errorString().toLower());
    image.convertTo(QImage::Format_RGBA8888);
    if (image.isNull())
        throw std::bad_alloc();
    return image;
}

} // namespace lampwright
