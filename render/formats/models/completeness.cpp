#include "render/formats/models/completeness.h"

#include "render/scene/error.h"

#include <QtEndian>

#include <charconv>

namespace lampwright {
namespace {

struct PlyProperty {
    int size;
    int countSize; ///< 0 unless it is a list.
};

struct PlyElement {
    QByteArray name;
    qint64 count;
    std::vector<PlyProperty> properties;
};

int plyTypeSize(const QByteArray& type)
{
    if (type.endsWith("char") || type.endsWith('8'))
        return 1;
    if (type.endsWith("short") || type.endsWith("16"))
        return 2;
    return type == "double" || type.endsWith("64") ? 8 : 4;
}

/// Steps over a PLY's values, as words or as bytes.
struct PlyBody {
    QByteArrayView rest;
    QByteArray format;

    /// The next value, as a count; nothing at the end of the file.
    std::optional<qint64> take(int size)
    {
        if (format == "ascii") {
            const auto isSpace = [](char c) { return c <= ' '; };
            const auto* start = std::ranges::find_if_not(rest, isSpace);
            const auto* end = std::find_if(start, rest.end(), isSpace);
            rest = {end, rest.end()};
            qint64 value = 0;
            std::from_chars(start, end, value);
            return start == end ? std::nullopt : std::optional(value);
        }
        if (rest.size() < size)
            return {};
        const bool isBigEndian = format == "binary_big_endian";
        quint32 value = 0;
        for (int i = 0; i < size; ++i)
            value = value << 8U | static_cast<uchar>(rest[isBigEndian ? i : size - 1 - i]);
        rest = rest.sliced(size);
        return value;
    }

    bool skip(const PlyProperty& property)
    {
        const std::optional<qint64> count = property.countSize > 0 ? take(property.countSize) : 1;
        for (qint64 i = 0; count && i < *count; ++i)
            if (!take(property.size))
                return false;
        return count.has_value();
    }
};

void checkPly(const QByteArray& bytes)
{
    const qsizetype headerEnd = bytes.indexOf("end_header");
    const qsizetype lineEnd = headerEnd < 0 ? -1 : bytes.indexOf('\n', headerEnd);
    if (lineEnd < 0)
        throw Error("it is cut short or not PLY, for it has no \"end_header\" line");
    PlyBody body{QByteArrayView(bytes).sliced(lineEnd + 1)};
    std::vector<PlyElement> elements;
    for (const QByteArray& line : bytes.first(headerEnd).split('\n')) {
        const QByteArrayList words = line.simplified().split(' ');
        if (words[0] == "format")
            body.format = words.value(1);
        else if (words[0] == "element")
            elements.push_back({words.value(1), words.value(2).toLongLong()});
        else if (words[0] == "property" && !elements.empty() && words.value(1) == "list")
            elements.back().properties.push_back({plyTypeSize(words.value(3)), plyTypeSize(words.value(2))});
        else if (words[0] == "property" && !elements.empty())
            elements.back().properties.push_back({plyTypeSize(words.value(1)), 0});
    }
    for (const PlyElement& element : elements)
        for (qint64 i = 0; i < element.count && !element.properties.empty(); ++i)
            if (!std::ranges::all_of(element.properties,
                                     [&](const PlyProperty& property) { return body.skip(property); }))
                throw Error(QString("it is cut short, at %1 %2 of %3").arg(element.name).arg(i + 1).arg(element.count));
}

void checkStl(const QByteArray& bytes)
{
    constexpr qint64 headerBytes = 84;
    constexpr qint64 triangleBytes = 50;
    const QByteArray start = bytes.left(1000).toLower();
    if (start.trimmed().startsWith("solid") && !start.contains('\0')) {
        if (!bytes.right(1000).toLower().contains("endsolid"))
            throw Error("it is cut short, for it does not close with \"endsolid\"");
    } else if (bytes.size() >= headerBytes) {
        const qint64 stated = qFromLittleEndian<quint32>(bytes.data() + headerBytes - 4);
        if (const qint64 held = (bytes.size() - headerBytes) / triangleBytes; held < stated)
            throw Error(QString("it is cut short, with %1 of its %2 triangles").arg(held).arg(stated));
    }
}

} // namespace

void checkComplete(const QByteArray& bytes, const QString& suffix)
{
    if (suffix == "ply")
        checkPly(bytes);
    else if (suffix == "stl")
        checkStl(bytes);
    else if (suffix == "ifc" && bytes.lastIndexOf("END-ISO-10303-21") < 0)
        throw Error("it is cut short or not IFC, for it does not close with \"END-ISO-10303-21\"");
}

} // namespace lampwright
