#include "render/translator/glb_writer.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"
#include "render/scene/triangulation.h"

#include <glm/ext.hpp>

namespace lampwright {
namespace {

using gltf::toJson;

constexpr qint64 mostCornersOfFace = 100'000;

QJsonObject ourExtras(const QJsonObject& content)
{
    return {{gltf::extrasKey, content}};
}

/// Empty if no corner has such a value.
template <typename T, typename Source, typename Convert>
std::vector<T> gathered(const std::vector<FaceCorner>& corners, int FaceCorner::* index,
                        const std::vector<Source>& values, const T& fallback, const Convert& convert)
{
    const auto isThere = [&](const FaceCorner& corner) {
        return corner.*index >= 0 && corner.*index < std::ssize(values);
    };
    std::vector<T> result;
    if (std::ranges::none_of(corners, isThere))
        return result;
    result.reserve(corners.size());
    for (const FaceCorner& corner : corners)
        result.push_back(isThere(corner) ? convert(values[corner.*index]) : fallback);
    return result;
}

} // namespace

void GlbWriter::addTexture(const ClassicTexture& texture, QJsonObject& owner, const QString& slot)
{
    if (!texture)
        return;
    const auto [image, isNew] = m_images.try_emplace(texture.path);
    if (isNew && texture.held.isEmpty())
        image->second = m_builder.add("images", {{"uri", QString(texture.path.toUtf8().toPercentEncoding())}});
    else if (isNew)
        image->second =
            m_builder.add("images", {{"name", texture.path}, {"bufferView", m_builder.addView(texture.held)}});
    QJsonObject reference{{"index", m_builder.addTexture(image->second, texture.wrapU, texture.wrapV)}};
    // These formats count v upwards, and glTF downwards.
    const dvec2 offset(texture.offset.x, 1 - texture.scale.y - texture.offset.y);
    m_builder.extend(reference, "KHR_texture_transform",
                     {{"scale", toJson(texture.scale)}, {"offset", toJson(offset)}});
    owner[slot] = reference;
}

int GlbWriter::addMaterial(ClassicMaterial material)
{
    // Nobody paints what cannot be seen: such an exporter has opacity the wrong way round, or left it to the mask.
    if (material.opacity <= 0 && material.colorMap) {
        material.opacity = 1;
        if (!material.mask)
            material.gaps.push_back(
                {QString("\"%1\" has a texture yet no opacity, and is taken as opaque.").arg(material.name)});
    }
    QJsonObject pbr{{"baseColorFactor", toJson(dvec4(material.color, material.opacity))},
                    {"roughnessFactor", material.roughness},
                    {"metallicFactor", material.metalMap ? 1 : material.metallic}};
    addTexture(material.colorMap, pbr, "baseColorTexture");
    QJsonArray gaps;
    for (const Gap& gap : material.gaps)
        gaps << toJson(gap);
    QJsonObject extras{
        {"emissionUnit", gltf::lumensPerWatt}, {"isMaskInverted", material.isMaskInverted}, {"gaps", gaps}};
    addTexture(material.mask, extras, "maskTexture");
    addTexture(material.metalMap, extras, "metalTexture");
    QJsonObject json{{"name", material.name},
                     {"pbrMetallicRoughness", pbr},
                     {"emissiveFactor", toJson(material.glow)},
                     {"alphaMode", material.opacity < 1 ? "BLEND" : "OPAQUE"},
                     {"extras", ourExtras(extras)}};
    addTexture(material.normalMap, json, "normalTexture");
    addTexture(material.glowMap, json, "emissiveTexture");
    if (material.transmission > 0)
        m_builder.extend(json, "KHR_materials_transmission", {{"transmissionFactor", material.transmission}});
    m_hasColorMap.push_back(static_cast<bool>(material.colorMap));
    return m_builder.add("materials", json);
}

/// Neighbours share an origin for as long as it serves, so that what they have in common stays exactly so.
dvec3 GlbWriter::originFor(const Vertices& vertices, const Faces& faces)
{
    Box box;
    for (const FaceCorner& corner : faces.corners) {
        if (corner.position < 0 || corner.position >= std::ssize(vertices.positions))
            throw Error(QString("a face uses vertex %1, but there are %2")
                            .arg(corner.position + 1LL)
                            .arg(vertices.positions.size()));
        const dvec3& position = vertices.positions[corner.position];
        box = {min(box.min, position), max(box.max, position)};
    }
    constexpr double preciseReach = 1024; // A float is then good to a ten-thousandth of a unit.
    const auto serves = [&](const dvec3& origin) {
        return !(distance(box.centre(), origin) > std::max(preciseReach, 16 * box.radius()));
    };
    if (!serves(m_origin))
        m_origin = serves(dvec3(0)) ? dvec3(0) : round(box.centre());
    return distance(box.centre(), m_origin) < length(box.centre()) ? m_origin : dvec3(0);
}

QJsonObject GlbWriter::primitiveOf(const Vertices& vertices, const Faces& faces, const std::vector<size_t>& chosen,
                                   const dvec3& origin)
{
    std::vector<FaceCorner> used;
    const auto vertexOf = [&](const FaceCorner& corner) {
        unsigned& latest = m_latest[corner.position];
        // A corner that lacks a normal, where others have one, gets its face's.
        if (latest >= used.size() || used[latest] != corner || (corner.normal < 0 && !vertices.normals.empty())) {
            latest = static_cast<unsigned>(used.size());
            used.push_back(corner);
        }
        return latest;
    };
    std::vector<glm::uvec3> triangles;
    used.reserve(3 * chosen.size());
    triangles.reserve(chosen.size());
    std::vector<glm::uvec3> pieces;
    std::vector<dvec3> outline;
    std::vector<unsigned> indices;
    for (const size_t face : chosen) {
        outline.clear();
        indices.clear();
        for (size_t i = face == 0 ? 0 : faces.list[face - 1].end; i < faces.list[face].end; ++i) {
            outline.push_back(vertices.positions[faces.corners[i].position]);
            indices.push_back(vertexOf(faces.corners[i]));
        }
        triangulateFace(outline, pieces);
        for (const glm::uvec3& piece : pieces)
            triangles.emplace_back(indices[piece.x], indices[piece.y], indices[piece.z]);
    }
    return m_builder.addPrimitive(
        gathered(used, &FaceCorner::position, vertices.positions, vec3(0),
                 [&](const dvec3& p) { return vec3(p - origin); }),
        gathered(used, &FaceCorner::normal, vertices.normals, vec3(0), std::identity()),
        gathered(used, &FaceCorner::uv, vertices.uvs, vec2(0), [](const vec2& uv) { return vec2(uv.x, 1 - uv.y); }),
        gathered(used, &FaceCorner::color, vertices.colors, vec4(1), [](const vec3& rgb) { return vec4(rgb, 1); }),
        triangles);
}

int GlbWriter::addMesh(const Vertices& vertices, const Faces& faces)
{
    WrittenMesh mesh{originFor(vertices, faces)};
    m_latest.resize(std::max(m_latest.size(), vertices.positions.size()));
    std::map<int, std::vector<size_t>> facesBySlot;
    size_t start = 0;
    bool hasLines = false;
    for (size_t i = 0; i < faces.list.size(); ++i) {
        const auto count = static_cast<qint64>(faces.list[i].end - std::exchange(start, faces.list[i].end));
        checkLimit(count, mostCornersOfFace, "corners in one face");
        hasLines = hasLines || count < 3;
        if (count < 3)
            continue;
        checkLimit(m_triangles += count - 2, limits::triangles, "triangles");
        facesBySlot[faces.list[i].slot].push_back(i);
    }
    if (hasLines || (faces.list.empty() && !vertices.positions.empty()))
        note(gltf::linesNote);
    for (const auto& [slot, chosen] : facesBySlot)
        mesh.primitives[slot] = primitiveOf(vertices, faces, chosen, mesh.origin);
    m_meshes.push_back(std::move(mesh));
    return static_cast<int>(m_meshes.size()) - 1;
}

QJsonObject GlbWriter::painted(QJsonObject primitive, int material)
{
    QJsonObject attributes = primitive.value(u"attributes").toObject();
    if (material < 0 && attributes.contains(u"COLOR_0")) {
        if (!m_white)
            m_white = addMaterial({.name = "Vertex colours", .color = dvec3(1)});
        material = *m_white;
    }
    if (material < 0)
        return primitive;
    if (m_hasColorMap.at(material)) // Beside a texture they repeat it, or hold something other than colour.
        attributes.remove(u"COLOR_0");
    primitive[u"attributes"] = attributes;
    primitive[u"material"] = material;
    return primitive;
}

void GlbWriter::place(const QString& name, int mesh, std::span<const int> materials, const dmat4& transform)
{
    const WrittenMesh& written = m_meshes.at(mesh);
    if (written.primitives.empty())
        return;
    checkLimit(m_parts += std::ssize(written.primitives), limits::parts, "meshes");
    std::vector<int> paints;
    paints.reserve(written.primitives.size());
    for (const auto& [slot, primitive] : written.primitives)
        paints.push_back(slot >= 0 && slot < std::ssize(materials) ? materials[slot] : -1);
    const auto [entry, isNew] = m_paintedMeshes.try_emplace({mesh, paints});
    if (isNew) {
        QJsonArray primitives;
        for (const auto& [slot, primitive] : written.primitives)
            primitives << painted(primitive, paints[primitives.size()]);
        entry->second = m_builder.add("meshes", {{"primitives", primitives}});
    }
    const dmat4 whole = glm::translate(transform, written.origin);
    QJsonArray matrix;
    for (const double number : std::span(glm::value_ptr(whole), 16)) {
        if (!std::isfinite(number))
            throw Error(QString("the place of \"%1\" is NaN or infinite").arg(name));
        matrix << number;
    }
    m_builder.addRoot({{"name", name}, {"mesh", entry->second}, {"matrix", matrix}});
}

void GlbWriter::addLight(const ClassicLight& light, const dmat4& transform)
{
    using enum ClassicLight::Kind;
    const double intensity = largestOf(light.color);
    if (light.kind == Other || !(intensity > 0)) {
        note(QString("The light \"%1\" is left out: only suns, points and spots that shine are read from this format.")
                 .arg(light.name));
        return;
    }
    note("This format has no unit for light. Its numbers are taken as candela and lux, so check the lights' "
         "brightness.");
    const dvec3 direction = dmat3(transform) * light.direction;
    QJsonObject node = gltf::aimedNode(transform * dvec4(light.position, 1),
                                       std::isnormal(length(direction)) ? aimOf(direction) : Aim());
    const QJsonObject cone{{"outerConeAngle", std::min(light.outerAngle, pi) / 2},
                           {"innerConeAngle", light.innerAngle / 2}};
    m_builder.attachLight(node, {{"name", light.name},
                                 {"type", light.kind == Sun    ? "directional"
                                          : light.kind == Spot ? "spot"
                                                               : "point"},
                                 {"intensity", intensity},
                                 {"color", toJson(light.color / intensity)},
                                 {"spot", cone}});
    m_builder.extend(node, "KHR_node_visibility", {{"visible", light.isOn}});
    m_builder.addRoot(node);
    m_hasLights = true;
}

void GlbWriter::addCamera(const ClassicCamera& camera, const dmat4& transform)
{
    const dvec3 position = transform * dvec4(camera.position, 1);
    const dvec3 direction = dmat3(transform) * camera.direction;
    const dvec3 across = cross(direction, dmat3(transform) * camera.up);
    const dvec2& extent = camera.halfExtent;
    if (!std::isnormal(length(direction)) || !std::isfinite(length(position) + length(across) + length(extent)) ||
        std::min(extent.x, extent.y) <= 0) {
        note(QString("The camera \"%1\" is left out: only those with perspective are read.").arg(camera.name));
        return;
    }
    const QJsonObject lens{{"yfov", 2 * std::atan(extent.y)}, {"aspectRatio", extent.x / extent.y}, {"znear", 0.01}};
    QJsonObject node = gltf::aimedNode(position, aimOf(direction, across));
    node[u"name"] = camera.name;
    node[u"camera"] = m_builder.add("cameras", {{"type", "perspective"}, {"perspective", lens}});
    m_builder.addRoot(node);
}

void GlbWriter::note(const QString& sentence)
{
    constexpr int mostNotes = 200;
    if (m_notes.size() < mostNotes && !m_notes.contains(sentence))
        m_notes << sentence;
}

void GlbWriter::addGap(const QString& sentence)
{
    m_builder.addRoot({{"extras", ourExtras({{"gaps", QJsonArray{toJson(Gap{sentence})}}})}});
}

Translation GlbWriter::finish()
{
    if (m_parts == 0 && !m_hasLights && m_hidden.isEmpty() && !m_notes.contains(gltf::linesNote))
        throw Error("it holds neither surfaces nor lights");
    if (!m_hidden.isEmpty())
        m_notes << gltf::hiddenNote(m_hidden);
    return {m_builder.bytes(true), m_notes};
}

} // namespace lampwright
