#include "render/formats/files.h"
#include "render/translator/readers.h"
#include "render/translator/words.h"

#include <QtEndian>

// The facets' normals are passed over: many programs leave them zero, and a facet is flat.

namespace lampwright {
namespace {

constexpr qint64 stlHeaderBytes = 84;
constexpr qint64 stlFacetBytes = 50;

void readTextStl(const QByteArray& text, const dmat4& upright, GlbWriter& writer)
{
    Vertices vertices;
    Faces faces;
    QString name;
    bool isClosed = false;
    Words words(text);
    for (QByteArrayView word = words.next(); !word.isEmpty(); word = words.next()) {
        if (isWord(word, "vertex")) {
            faces.corners.push_back({static_cast<int>(vertices.positions.size())});
            dvec3& position = vertices.positions.emplace_back(0);
            for (int i = 0; i < 3; ++i) {
                const std::optional<double> number = words.number();
                if (!number)
                    throw Error(QString("it is damaged or cut short, at facet %1").arg(faces.list.size() + 1));
                position[i] = *number;
            }
            isClosed = false;
        } else if (isWord(word, "endfacet")) {
            faces.close();
        } else if (isWord(word, "solid")) {
            name = nameIn(words.line());
        } else if (isWord(word, "endsolid")) {
            words.line();
            writer.place(name, writer.addMesh(std::exchange(vertices, {}), std::exchange(faces, {})), {}, upright);
            isClosed = true;
        }
    }
    if (!isClosed)
        throw Error("it is cut short, for it does not close with \"endsolid\"");
}

/// Five bits each of sRGB. Magics has red lowest, clears the top bit, and keeps a colour for the rest in the header.
/// Other programs have blue lowest, and set it.
std::optional<dvec3> facetColor(quint16 bits, QByteArrayView headerColor)
{
    const dvec3 fifths = dvec3(bits & 31U, bits >> 5U & 31U, bits >> 10U & 31U) / 31.0;
    const bool isTopSet = bits >> 15U;
    if (headerColor.isEmpty())
        return isTopSet ? std::optional(fromSrgb({fifths.z, fifths.y, fifths.x})) : std::nullopt;
    const auto* bytes = reinterpret_cast<const uchar*>(headerColor.data());
    return fromSrgb(isTopSet || bits == 0 ? dvec3(bytes[0], bytes[1], bytes[2]) / 255.0 : fifths);
}

void readBinaryStl(const QByteArray& bytes, qint64 count, const dmat4& upright, GlbWriter& writer)
{
    const qsizetype colorAt = bytes.first(stlHeaderBytes - 10).indexOf("COLOR=");
    const QByteArrayView headerColor = colorAt < 0 ? QByteArrayView() : QByteArrayView(bytes).sliced(colorAt + 6, 3);
    Vertices vertices;
    Faces faces;
    vertices.positions.reserve(3 * count);
    faces.corners.reserve(3 * count);
    faces.list.reserve(count);
    for (qint64 i = 0; i < count; ++i) {
        const char* facet = bytes.data() + stlHeaderBytes + i * stlFacetBytes;
        const std::optional<dvec3> color = facetColor(qFromLittleEndian<quint16>(facet + 48), headerColor);
        if (color)
            vertices.colors.emplace_back(*color);
        std::array<vec3, 3> corners{};
        qFromLittleEndian<float>(facet + 12, 9, corners.data());
        for (const vec3& corner : corners) {
            faces.corners.push_back({.position = static_cast<int>(vertices.positions.size()),
                                     .color = color ? static_cast<int>(vertices.colors.size()) - 1 : -1});
            vertices.positions.emplace_back(corner);
        }
        faces.close(color ? 0 : 1);
    }
    writer.place("Mesh", writer.addMesh(vertices, faces), {}, upright);
}

} // namespace

void readStl(const QByteArray& bytes, const dmat4& upright, GlbWriter& writer)
{
    const qint64 held = (bytes.size() - stlHeaderBytes) / stlFacetBytes;
    const qint64 stated =
        bytes.size() < stlHeaderBytes ? -1 : qint64(qFromLittleEndian<quint32>(bytes.data() + stlHeaderBytes - 4));
    // The header of a binary file may begin with "solid" too.
    const QByteArray start = asUtf8(bytes.left(1000)).toLower();
    if (stated != held && start.trimmed().startsWith("solid") && !start.contains('\0'))
        readTextStl(asUtf8(bytes), upright, writer);
    else if (stated < 0)
        throw Error("it is cut short or not STL");
    else if (held < stated)
        throw Error(QString("it is cut short, with %1 of its %2 triangles").arg(held).arg(stated));
    else
        readBinaryStl(bytes, stated, upright, writer);
}

} // namespace lampwright
