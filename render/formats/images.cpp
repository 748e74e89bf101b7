#include "render/formats/files.h"
#include "render/formats/picture_file.h"
#include "render/formats/skies/rgbe.h"
#include "render/scene/limits.h"

#include <QBuffer>
#include <QImageReader>
#include <QImageWriter>
#include <QThread>
#include <QXmlStreamReader>

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>

namespace lampwright {
namespace {

QByteArray encodeExr(const Picture& picture, std::span<const float> alpha = {},
                     std::span<const PictureLayer> layers = {})
{
    Imf::Header header(picture.size.x, picture.size.y);
    Imf::FrameBuffer frame;
    const auto addChannel = [&](const QString& name, const float* first, size_t stride) {
        header.channels().insert(name.toStdString(), Imf::Channel(Imf::FLOAT));
        frame.insert(name.toStdString(),
                     Imf::Slice::Make(Imf::FLOAT, first, header.dataWindow(), stride, stride * picture.size.x));
    };
    const auto addColors = [&](const QString& prefix, const Picture& colors) {
        for (int channel = 0; const char* name : {"R", "G", "B"})
            addChannel(prefix + name, &colors.pixels.front()[channel++], sizeof(vec3));
    };
    addColors({}, picture);
    if (!alpha.empty())
        addChannel("A", alpha.data(), sizeof(float));
    for (const PictureLayer& layer : layers)
        addColors(layer.name + '.', layer.picture);
    Imf::setGlobalThreadCount(QThread::idealThreadCount());
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(frame);
        file.writePixels(picture.size.y);
    }
    return QByteArray::fromStdString(stream.str());
}

Picture decodeExr(const QByteArray& bytes)
try {
    Imf::StdISStream stream;
    stream.str(bytes.toStdString());
    Imf::setGlobalThreadCount(QThread::idealThreadCount());
    Imf::InputFile file(stream);
    const Imf::Header& header = file.header();
    const Imath::Box2i window = header.dataWindow();
    if (window != header.displayWindow())
        throw Error("it is cropped, so it does not cover all directions");
    Picture picture{{window.size().x + 1, window.size().y + 1}};
    checkPanoramaSize(picture.size);
    const Imf::ChannelList& channels = header.channels();
    const bool isGrey = !channels.findChannel("R") && channels.findChannel("Y") && !channels.findChannel("RY");
    picture.pixels.resize(static_cast<size_t>(picture.size.x) * picture.size.y);
    Imf::FrameBuffer frame;
    for (int channel = 0; const char* name : isGrey ? std::vector{"Y"} : std::vector{"R", "G", "B"}) {
        if (!channels.findChannel(name))
            throw Error("it has no R, G and B channels; save it with one plain layer");
        frame.insert(name, Imf::Slice::Make(Imf::FLOAT, &picture.pixels.front()[channel++], window, sizeof(vec3),
                                            sizeof(vec3) * picture.size.x));
    }
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
    if (isGrey)
        for (vec3& pixel : picture.pixels)
            pixel = vec3(pixel.r);
    return picture;
} catch (const Iex::BaseExc&) {
    throw Error("it is a damaged EXR picture, or of a kind that cannot be read");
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

void requireHolds(const QString& path, const PictureExtras& extras)
{
    const QString suffix = suffixOf(path);
    if (extras.hasLayers && suffix != "exr")
        throw Error(path + ": only an .exr picture can hold layers");
    if (extras.isClear && suffix != "exr" && suffix != "png")
        throw Error(path + ": a JPEG cannot have a clear background; save it as .png or .exr");
}

void writeFinalPicture(const QString& path, const FinalPicture& picture)
{
    requireHolds(path, {!picture.alpha.empty(), !picture.layers.empty()});
    if (suffixOf(path) == "exr")
        writeFile(path, encodeExr(picture.picture, picture.alpha, picture.layers));
    else
        writePicture(path, picture.picture, picture.image);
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

void checkPanoramaSize(const ivec2& size)
{
    if (size.x < 1 || size.y < 1)
        throw Error("it has no pixels");
    checkLimit(std::max(size.x, size.y), limits::imageSide, "pixels a side");
    checkLimit(qint64{size.x} * size.y, limits::picturePixels, "pixels");
}

Picture decodeLinearPicture(const QByteArray& bytes)
{
    constexpr float largestHalf = 65504; // Where a sun has overflowed.
    const bool isExr = bytes.startsWith("\x76\x2f\x31\x01");
    if (!isExr && !bytes.startsWith("#?"))
        throw Error("it is neither a Radiance .hdr nor an .exr picture");
    Picture picture = isExr ? decodeExr(bytes) : decodeRgbe(bytes);
    for (vec3& pixel : picture.pixels)
        for (int i = 0; i < 3; ++i)
            pixel[i] = !(pixel[i] > 0) ? 0 : std::isinf(pixel[i]) ? largestHalf : std::min(pixel[i], 1e15F);
    return picture;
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
