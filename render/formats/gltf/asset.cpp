#include "render/formats/gltf/asset.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"

#include <QJsonDocument>
#include <QUrl>
#include <QtEndian>

#include <meshoptimizer.h>
#include <tbb/parallel_for.h>

namespace lampwright::gltf {
namespace {

std::optional<QByteArray> dataOfUri(const QString& uri)
{
    if (!uri.startsWith("data:", Qt::CaseInsensitive))
        return {};
    const qsizetype comma = uri.indexOf(',');
    const QByteArray data = QStringView(uri).mid(comma + 1).toLatin1();
    return uri.left(comma).endsWith(";base64") ? QByteArray::fromBase64(data) : QByteArray::fromPercentEncoding(data);
}

QString nameOfUri(const QString& uri)
{
    return QUrl::fromPercentEncoding(uri.toUtf8());
}

QJsonObject meshoptOf(const QJsonObject& view)
{
    const QJsonObject ratified = extension(view, "KHR_meshopt_compression");
    return ratified.isEmpty() ? extension(view, "EXT_meshopt_compression") : ratified;
}

/// The library only asserts what it needs of its arguments, so they are checked here.
QByteArray decodeMeshopt(const QJsonObject& json, QByteArrayView packed, const Asset& asset)
{
    const qint64 count = sizeField(json, "count");
    const qint64 stride = sizeField(json, "byteStride");
    const QString mode = json[u"mode"].toString();
    const QString filter = json[u"filter"].toString("NONE");
    const bool isVertices = mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0;
    const bool isIndices =
        (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) && (stride == 2 || stride == 4);
    const auto unfilter = filter == "OCTAHEDRAL" && stride <= 8   ? meshopt_decodeFilterOct
                          : filter == "QUATERNION" && stride == 8 ? meshopt_decodeFilterQuat
                          : filter == "EXPONENTIAL"               ? meshopt_decodeFilterExp
                                                                  : nullptr;
    if (!(isVertices || isIndices) || (filter != "NONE" && !(isVertices && unfilter)))
        throw Error(QString("meshopt mode \"%1\" and filter \"%2\" do not fit %3 items of %4 bytes")
                        .arg(mode, filter, QString::number(count), QString::number(stride)));
    asset.spend(count * stride);
    QByteArray plain(count * stride, Qt::Uninitialized);
    const auto decode = [&](void* to, size_t items, size_t size, const uchar* from, size_t length) {
        return isVertices          ? meshopt_decodeVertexBuffer(to, items, size, from, length)
               : mode == "INDICES" ? meshopt_decodeIndexSequence(to, items, size, from, length)
                                   : meshopt_decodeIndexBuffer(to, items, size, from, length);
    };
    if (decode(plain.data(), count, stride, reinterpret_cast<const uchar*>(packed.data()), packed.size()) != 0)
        throw Error("its meshopt data is damaged, or of a newer version");
    if (unfilter)
        unfilter(plain.data(), count, stride);
    return plain;
}

} // namespace

qsizetype checkedIndex(const QJsonValue& index, qsizetype count, const char* name)
{
    const qint64 place = index.toInteger(-1);
    if (place < 0 || place >= count)
        throw Error(index.isDouble()
                        ? QString("it refers to %1[%2], but there are %3").arg(name).arg(index.toDouble()).arg(count)
                        : QString("it lacks an index into %1").arg(name));
    return place;
}

qint64 sizeField(const QJsonObject& owner, const char* key, std::optional<qint64> fallback)
{
    const QJsonValue value = owner[QLatin1StringView(key)];
    const qint64 size = value.isUndefined() ? fallback.value_or(-1) : value.toInteger(-1);
    if (size < 0 || size > limits::modelBytes)
        throw Error(QString("\"%1\" is %2 but must be a whole number from 0 to %3")
                        .arg(key, value.isUndefined() ? "missing" : value.toVariant().toString().left(40),
                             QString::number(limits::modelBytes)));
    return size;
}

QByteArrayView checkedSlice(QByteArrayView data, qint64 offset, qint64 length)
{
    if (offset + length > data.size())
        throw Error(QString("it needs %1 bytes of data, but there are only %2").arg(offset + length).arg(data.size()));
    return data.sliced(offset, length);
}

Asset::Asset(const QByteArray& bytes, ModelSource& source) : m_bytes(bytes)
{
    const QByteArrayView binary = readContainer();
    const QString version = std::as_const(m_root)[u"asset"][u"version"].toVariant().toString();
    if (version.isEmpty())
        throw Error(R"(it is not glTF, for it has no "asset" with a "version")");
    if (version.section('.', 0, 0) != "2")
        throw Error(QString("it is glTF %1, and only glTF 2 can be read").arg(version));
    readViews(binary, source);
}

/// Parses the JSON, and returns a GLB's binary chunk.
QByteArrayView Asset::readContainer()
{
    QByteArrayView json = m_bytes;
    QByteArrayView binary;
    if (m_bytes.startsWith("glTF")) {
        const auto word = [&](qint64 at) { return qFromLittleEndian<quint32>(checkedSlice(m_bytes, at, 4).data()); };
        within("it is cut short", [&] { return checkedSlice(m_bytes, 0, std::max(word(8), 20U)); });
        if (word(4) != 2)
            throw Error(QString("it is GLB version %1, and only version 2 can be read").arg(word(4)));
        if (word(16) != jsonChunk)
            throw Error("its first chunk is not JSON");
        json = within("its JSON chunk", [&] { return checkedSlice(m_bytes, 20, word(12)); });
        if (const qint64 next = 20 + json.size(); next + 8 <= m_bytes.size() && word(next + 4) == binaryChunk)
            binary = within("its binary chunk", [&] { return checkedSlice(m_bytes, next + 8, word(next)); });
        while (json.endsWith('\0')) // Some exporters pad with these.
            json.chop(1);
    }
    QJsonParseError error;
    const QByteArray text = asUtf8(QByteArray::fromRawData(json.data(), json.size()));
    m_root = QJsonDocument::fromJson(text, &error).object();
    if (error.error != QJsonParseError::NoError)
        throw Error(
            QString("line %1 of its JSON: %2").arg(text.left(error.offset).count('\n') + 1).arg(error.errorString()));
    return binary;
}

void Asset::readViews(QByteArrayView binary, ModelSource& source)
{
    const QJsonArray buffers = list("buffers");
    const QJsonArray views = list("bufferViews");
    m_storage.resize(views.size() + buffers.size());
    m_views.resize(views.size());

    // Buffers are read on demand, since meshopt's fallback buffer need not exist.
    std::vector<std::optional<QByteArrayView>> loaded(buffers.size());
    const auto load = [&](qsizetype index) {
        const QJsonObject buffer = buffers[index].toObject();
        const QString uri = buffer[u"uri"].toString();
        if (uri.isEmpty())
            return binary;
        std::optional<QByteArray> data = dataOfUri(uri);
        QByteArray& stored = m_storage[views.size() + index];
        stored = data ? *std::move(data) : source.dataFile(nameOfUri(uri));
        return within(QString("buffers[%1] is cut short").arg(index),
                      [&] { return checkedSlice(stored, 0, sizeField(buffer, "byteLength")); });
    };
    const auto place = [](qsizetype i) { return QString("bufferViews[%1]").arg(i); };
    std::vector<qsizetype> compressed;
    for (qsizetype i = 0; i < views.size(); ++i) {
        QJsonObject view = views[i].toObject();
        if (const QJsonObject meshopt = meshoptOf(view); !meshopt.isEmpty()) {
            view = meshopt;
            compressed.push_back(i);
        }
        const qsizetype buffer =
            within(place(i), [&] { return checkedIndex(view.value(u"buffer"), buffers.size(), "buffers"); });
        if (!loaded[buffer])
            loaded[buffer] = load(buffer);
        m_views[i] = within(place(i), [&] {
            return checkedSlice(*loaded[buffer], sizeField(view, "byteOffset", 0), sizeField(view, "byteLength"));
        });
    }
    tbb::parallel_for(size_t(0), compressed.size(), [&](size_t n) {
        const qsizetype i = compressed[n];
        m_storage[i] =
            within(place(i), [&] { return decodeMeshopt(meshoptOf(views[i].toObject()), m_views[i], *this); });
        m_views[i] = m_storage[i];
    });
}

QJsonObject Asset::item(const char* listName, const QJsonValue& index) const
{
    const QJsonArray items = list(listName);
    return items[checkedIndex(index, items.size(), listName)].toObject();
}

QByteArrayView Asset::view(const QJsonValue& index) const
{
    return m_views[checkedIndex(index, std::ssize(m_views), "bufferViews")];
}

void Asset::spend(qint64 bytes) const
{
    checkLimit(m_spent += bytes, limits::decodedBytes, "bytes of decoded geometry");
}

ImageFile Asset::fileOf(const QJsonObject& entry, const std::function<ImageFile(const QString&)>& fromDisk) const
{
    const QString name = entry[u"name"].toString();
    if (entry.contains(u"bufferView")) {
        const QByteArrayView bytes = view(entry[u"bufferView"]);
        spend(bytes.size());
        return {name, bytes.toByteArray()};
    }
    const QString uri = entry[u"uri"].toString();
    const std::optional<QByteArray> data = dataOfUri(uri);
    return data ? ImageFile{name, *data} : fromDisk(nameOfUri(uri));
}

} // namespace lampwright::gltf
