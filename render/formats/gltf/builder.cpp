#include "render/formats/gltf/builder.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"

#include <QJsonDocument>
#include <QtEndian>

#include <glm/ext.hpp>

namespace lampwright::gltf {
namespace {

void padToWords(QByteArray& bytes, char filler)
{
    bytes.append(-bytes.size() & 3, filler);
}

QByteArray littleWord(qint64 value)
{
    QByteArray bytes(4, 0);
    qToLittleEndian(static_cast<quint32>(value), bytes.data());
    return bytes;
}

template <typename T>
QByteArrayView bytesOf(std::span<const T> values)
{
    return {reinterpret_cast<const char*>(values.data()), static_cast<qsizetype>(values.size_bytes())};
}

} // namespace

int Builder::add(const QString& list, const QJsonObject& entry)
{
    QJsonArray& entries = m_lists[list];
    entries << entry;
    return static_cast<int>(entries.size()) - 1;
}

int Builder::addView(QByteArrayView bytes, int target)
{
    checkLimit(m_buffer.size() + bytes.size(), limits::modelBytes, "bytes");
    QJsonObject view{{"buffer", 0}, {"byteOffset", qint64(m_buffer.size())}, {"byteLength", qint64(bytes.size())}};
    if (target != 0)
        view[u"target"] = target;
    m_buffer.append(bytes);
    padToWords(m_buffer, 0);
    return add("bufferViews", view);
}

int Builder::addImage(QByteArrayView bytes)
{
    return add("images", {{"bufferView", addView(bytes)},
                          {"mimeType", bytes.startsWith("\xFF\xD8") ? "image/jpeg" : "image/png"}});
}

int Builder::addTexture(int image, Wrap wrapU, Wrap wrapV)
{
    const auto code = [](Wrap mode) {
        return mode == Wrap::Clamp ? ClampToEdge : mode == Wrap::Mirror ? MirroredRepeat : Repeating;
    };
    const int sampler = add("samplers", {{"wrapS", code(wrapU)}, {"wrapT", code(wrapV)}});
    return add("textures", {{"source", image}, {"sampler", sampler}});
}

QJsonObject Builder::addPrimitive(std::span<const vec3> positions, std::span<const vec3> normals,
                                  std::span<const vec2> uvs, std::span<const vec4> colors,
                                  std::span<const glm::uvec3> triangles)
{
    constexpr int vertexTarget = 34962;
    constexpr int indexTarget = 34963;
    QJsonObject attributes;
    const auto addAttribute = [&]<typename T>(const QString& name, std::span<const T> values,
                                              QJsonObject accessor = {}) {
        if (values.empty())
            return;
        accessor[u"bufferView"] = addView(bytesOf(values), vertexTarget);
        accessor[u"componentType"] = Float;
        accessor[u"type"] = "VEC" + QString::number(T::length());
        accessor[u"count"] = qint64(values.size());
        attributes[name] = add("accessors", accessor);
    };
    Box box;
    for (const vec3& position : positions)
        box.include(position);
    addAttribute("POSITION", positions, {{"min", toJson(box.min)}, {"max", toJson(box.max)}});
    addAttribute("NORMAL", normals);
    addAttribute("TEXCOORD_0", uvs);
    addAttribute("COLOR_0", colors);
    const int indices = add("accessors", {{"bufferView", addView(bytesOf(triangles), indexTarget)},
                                          {"componentType", UnsignedInt},
                                          {"type", "SCALAR"},
                                          {"count", qint64(3 * triangles.size())}});
    return {{"attributes", attributes}, {"indices", indices}};
}

void Builder::extend(QJsonObject& owner, const QString& name, const QJsonObject& content)
{
    QJsonObject extensions = owner.value(u"extensions").toObject();
    extensions[name] = content;
    owner[u"extensions"] = extensions;
    if (!m_extensions.contains(name))
        m_extensions << name;
}

void Builder::attachLight(QJsonObject& node, const QJsonObject& light)
{
    extend(node, "KHR_lights_punctual", {{"light", qint64(m_lights.size())}});
    m_lights << light;
}

QByteArray Builder::bytes(bool isBinary, QJsonObject scene, QJsonObject root)
{
    if (!m_roots.isEmpty())
        scene[u"nodes"] = m_roots;
    root[u"asset"] = QJsonObject{{"version", "2.0"}, {"generator", "Lampwright " LAMPWRIGHT_VERSION}};
    root[u"scene"] = 0;
    root[u"scenes"] = QJsonArray{scene};
    for (const auto& [name, entries] : m_lists)
        root[name] = entries;
    if (!m_lights.isEmpty())
        extend(root, "KHR_lights_punctual", {{"lights", m_lights}});
    if (!m_extensions.isEmpty())
        root[u"extensionsUsed"] = QJsonArray::fromStringList(m_extensions);
    if (!m_buffer.isEmpty()) {
        QJsonObject buffer{{"byteLength", qint64(m_buffer.size())}};
        if (!isBinary)
            buffer[u"uri"] = QLatin1StringView("data:application/octet-stream;base64," + m_buffer.toBase64());
        root[u"buffers"] = QJsonArray{buffer};
    }
    const QJsonDocument json(root);
    return isBinary ? glbOf(json.toJson(QJsonDocument::Compact), m_buffer) : json.toJson();
}

QByteArray glbOf(QByteArray json, const QByteArray& buffer)
{
    padToWords(json, ' ');
    const QByteArray binaryHeader =
        buffer.isEmpty() ? QByteArray() : littleWord(buffer.size()) + littleWord(binaryChunk);
    return littleWord(glbMagic) + littleWord(2) + littleWord(20 + json.size() + binaryHeader.size() + buffer.size()) +
           littleWord(json.size()) + littleWord(jsonChunk) + json + binaryHeader + buffer;
}

QJsonObject aimedNode(const dvec3& position, const Aim& aim, const dvec3& scale)
{
    const glm::dquat turn = normalize(quat_cast(aim.axes()));
    QJsonObject node;
    if (position != dvec3(0))
        node[u"translation"] = toJson(position);
    if (std::abs(turn.w) != 1)
        node[u"rotation"] = toJson(clamp(dvec4(turn.x, turn.y, turn.z, turn.w), -1.0, 1.0));
    if (scale != dvec3(1))
        node[u"scale"] = toJson(scale);
    return node;
}

} // namespace lampwright::gltf
