#include "render/formats/gltf/read.h"

#include <numeric>

namespace lampwright::gltf {
namespace {

std::vector<glm::uvec3> trianglesOf(const std::vector<std::uint32_t>& corners, int mode)
{
    constexpr int list = 4;
    constexpr int strip = 5;
    if (mode == list && corners.size() % 3 != 0)
        throw Error(QString("it has %1 corners, which do not make whole triangles").arg(corners.size()));
    std::vector<glm::uvec3> triangles;
    triangles.reserve(mode == list ? corners.size() / 3 : corners.size());
    for (size_t i = 0; i + 2 < corners.size(); i += mode == list ? 3 : 1) {
        const size_t flip = mode == strip ? i % 2 : 0;
        triangles.emplace_back(corners[mode <= strip ? i : 0], corners[i + 1 + flip], corners[i + 2 - flip]);
    }
    return triangles;
}

/// In doubles, so that neither tiny nor huge triangles lose it.
vec3 faceNormal(const Mesh& mesh, const glm::uvec3& triangle)
{
    const dvec3 corner(mesh.positions[triangle.x]);
    const dvec3 normal = cross(dvec3(mesh.positions[triangle.y]) - corner, dvec3(mesh.positions[triangle.z]) - corner);
    return normal == dvec3(0) ? vec3(0, 1, 0) : vec3(normalize(normal));
}

/// Gives each triangle vertices of its own.
template <typename T>
void unweld(std::vector<T>& values, const std::vector<glm::uvec3>& triangles)
{
    if (values.empty())
        return;
    std::vector<T> corners;
    corners.reserve(3 * triangles.size());
    for (const glm::uvec3& triangle : triangles)
        corners.insert(corners.end(), {values[triangle.x], values[triangle.y], values[triangle.z]});
    values = std::move(corners);
}

void shadeFlat(Mesh& mesh)
{
    unweld(mesh.positions, mesh.triangles);
    unweld(mesh.uvs, mesh.triangles);
    unweld(mesh.colors, mesh.triangles);
    mesh.normals.reserve(mesh.positions.size());
    for (glm::uvec3& triangle : mesh.triangles) {
        triangle = static_cast<unsigned>(mesh.normals.size()) + glm::uvec3(0, 1, 2);
        mesh.normals.insert(mesh.normals.end(), 3, faceNormal(mesh, triangle));
    }
}

/// Quantised normals are a little off unit length, and exporters leave zeros and NaN at degenerate corners.
void repairNormals(Mesh& mesh)
{
    bool hasGaps = false;
    for (vec3& normal : mesh.normals) {
        const float square = dot(normal, normal);
        if (!std::isnormal(square)) {
            normal = vec3(0);
            hasGaps = true;
        } else if (std::abs(square - 1) > 1e-5F) {
            normal /= std::sqrt(square);
        }
    }
    if (!hasGaps)
        return;
    for (const glm::uvec3& triangle : mesh.triangles)
        for (int i = 0; i < 3; ++i)
            if (mesh.normals[triangle[i]] == vec3(0))
                mesh.normals[triangle[i]] = faceNormal(mesh, triangle);
    std::ranges::replace(mesh.normals, vec3(0), vec3(0, 1, 0));
}

void checkMesh(Mesh& mesh)
{
    const size_t count = mesh.positions.size();
    for (const size_t other : {mesh.normals.size(), mesh.uvs.size(), mesh.colors.size()})
        if (other != 0 && other != count)
            throw Error(QString("it has %1 positions, but another attribute's count is %2").arg(count).arg(other));
    constexpr float farthest = 1e15F;
    for (const vec3& position : mesh.positions)
        if (!all(lessThan(abs(position), vec3(farthest))))
            throw Error(QString("the position of vertex %1 is NaN, infinite or out of range")
                            .arg(&position - mesh.positions.data()));

    // Primitives often share one list of vertices, so only those in use give the bounds.
    vec3 low(farthest);
    vec3 high(-farthest);
    for (const glm::uvec3& triangle : mesh.triangles) {
        for (const unsigned corner : {triangle.x, triangle.y, triangle.z}) {
            if (corner >= count)
                throw Error(QString("it has the vertex index %1, but only %2 vertices").arg(corner).arg(count));
            low = min(low, mesh.positions[corner]);
            high = max(high, mesh.positions[corner]);
        }
    }
    mesh.bounds = {low, high};
    for (vec2& uv : mesh.uvs)
        if (!std::isfinite(uv.x + uv.y))
            uv = vec2(0);
    for (vec4& color : mesh.colors)
        color = any(isnan(color)) ? vec4(1) : clamp(color, 0.0F, 1.0F);
}

bool isVolume(const Asset& asset, const QJsonObject& primitive)
{
    const QJsonObject material =
        primitive.contains(u"material") ? asset.item("materials", primitive[u"material"]) : QJsonObject();
    return extension(material, "KHR_materials_volume").value(u"thicknessFactor").toDouble() > 0 ||
           primitive[u"extras"][extrasKey][u"volume"].toBool();
}

} // namespace

Mesh readPrimitive(const Asset& asset, const QJsonObject& primitive, int uvSet, const Pose& pose)
{
    const QJsonObject attributes = primitive[u"attributes"].toObject();
    const QString uvAttribute = "TEXCOORD_" + QString::number(uvSet);
    StoredMesh stored;
    if (const QJsonObject draco = extension(primitive, "KHR_draco_mesh_compression"); !draco.isEmpty()) {
        stored = decodeDraco(asset, draco, uvAttribute, pose);
    } else {
        Mesh& mesh = stored.mesh;
        for (const QString& name : skinAttributes(attributes, pose))
            stored.skin[name] = asset.vectors<4>(attributes[name]);
        mesh.positions = asset.vectors<3>(attributes[u"POSITION"]);
        if (attributes.contains(u"NORMAL"))
            mesh.normals = asset.vectors<3>(attributes[u"NORMAL"]);
        if (attributes.contains(uvAttribute))
            mesh.uvs = asset.vectors<2>(attributes[uvAttribute]);
        if (attributes.contains(u"COLOR_0"))
            mesh.colors = asset.vectors<4>(attributes[u"COLOR_0"]);
        std::vector<std::uint32_t> corners;
        if (primitive.contains(u"indices")) {
            corners = asset.indices(primitive[u"indices"]);
        } else {
            corners.resize(mesh.positions.size());
            std::iota(corners.begin(), corners.end(), 0);
        }
        mesh.triangles = trianglesOf(corners, primitive[u"mode"].toInt(4));
    }
    Mesh mesh = posed(std::move(stored), asset, primitive, pose);
    checkMesh(mesh);
    if (mesh.normals.empty()) {
        asset.spend(std::ssize(mesh.triangles) * qint64(5 * sizeof(vec3)));
        shadeFlat(mesh);
    } else {
        repairNormals(mesh);
    }
    mesh.cutaway = primitive[u"extras"][extrasKey][u"cutaway"].toBool();
    mesh.isMeantSolid = isVolume(asset, primitive);
    return mesh;
}

} // namespace lampwright::gltf
