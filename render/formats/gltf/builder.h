#pragma once

#include "render/formats/gltf/format.h"
#include "render/scene/material.h"

#include <map>
#include <span>

namespace lampwright::gltf {

/// Gathers a glTF file with one scene and one buffer.
class Builder {
public:
    /// Appends to one of the top-level lists, and returns the index.
    int add(const QString& list, const QJsonObject& entry);
    void addRoot(const QJsonObject& node) { m_roots << add("nodes", node); }
    int addView(QByteArrayView bytes, int target = 0);
    int addImage(QByteArrayView bytes);
    int addTexture(int image, Wrap wrapU, Wrap wrapV);

    /// A primitive's `attributes` and `indices`. All but positions and triangles may be empty.
    QJsonObject addPrimitive(std::span<const vec3> positions, std::span<const vec3> normals, std::span<const vec2> uvs,
                             std::span<const vec4> colors, std::span<const glm::uvec3> triangles);

    /// Sets an extension of `owner`, and declares it as used.
    void extend(QJsonObject& owner, const QString& name, const QJsonObject& content);

    /// Makes `node` carry a KHR_lights_punctual light.
    void attachLight(QJsonObject& node, const QJsonObject& light);

    /// A GLB, or else one .gltf that holds its buffer.
    QByteArray bytes(bool isBinary, QJsonObject scene = {}, QJsonObject root = {});

private:
    std::map<QString, QJsonArray> m_lists;
    QJsonArray m_roots;
    QJsonArray m_lights;
    QStringList m_extensions;
    QByteArray m_buffer;
};

QByteArray glbOf(QByteArray json, const QByteArray& buffer);

/// The `translation`, `rotation` and `scale` of a node whose -Z and X axes are `aim`'s direction and across.
QJsonObject aimedNode(const dvec3& position, const Aim& aim, const dvec3& scale = dvec3(1));

} // namespace lampwright::gltf
