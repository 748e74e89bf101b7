#pragma once

#include "render/scene/gap.h"
#include "render/scene/geometry.h"

#include <QJsonArray>
#include <QJsonObject>

// What reading and writing glTF share.

namespace lampwright::gltf {

enum Component { Byte = 5120, UnsignedByte, Short, UnsignedShort, UnsignedInt = 5125, Float };
enum SamplerWrap { ClampToEdge = 33071, MirroredRepeat = 33648, Repeating = 10497 };

inline constexpr quint32 glbMagic = 0x46546C67;
inline constexpr quint32 jsonChunk = 0x4E4F534A;
inline constexpr quint32 binaryChunk = 0x004E4942;

/// Blender's factor between its own units and photometric ones.
inline constexpr double lumensPerWatt = 683;

/// Our key in any `extras`.
inline constexpr QLatin1StringView extrasKey("lampwright");

inline constexpr auto linesNote = "Points and lines are left out, since they have no surface to light.";
inline constexpr auto levelsNote = "Of its levels of detail, only the finest is used.";

/// Quoted, and no more than a few of them.
inline QString someNames(const QStringList& names)
{
    constexpr int most = 5;
    const QString more = names.size() > most ? QString(" and %1 more").arg(names.size() - most) : QString();
    return '"' + names.mid(0, most).join("\", \"") + '"' + more;
}

inline QString hiddenNote(const QStringList& names)
{
    return QString("What the file hides is left out: %1.").arg(someNames(names));
}

inline QJsonObject extension(const QJsonObject& owner, const char* name)
{
    return owner[u"extensions"][QLatin1StringView(name)].toObject();
}

/// `fallback` stands in for whatever the list lacks.
template <int N>
glm::vec<N, double> toVector(const QJsonValue& list, glm::vec<N, double> fallback)
{
    for (int i = 0; i < N; ++i)
        fallback[i] = list[i].toDouble(fallback[i]);
    return fallback;
}

template <int N, typename T>
QJsonArray toJson(const glm::vec<N, T>& vector)
{
    QJsonArray list;
    for (int i = 0; i < N; ++i)
        list << vector[i];
    return list;
}

/// As an entry of `gaps` in the extras of a node, or of the material that it leaves in doubt.
inline QJsonObject toJson(const Gap& gap)
{
    return {{"what", gap.what}, {"isMissingFile", gap.isMissingFile}};
}

} // namespace lampwright::gltf
