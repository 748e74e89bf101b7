#include "render/formats/files.h"
#include "render/formats/gltf/write.h"
#include "render/formats/models/texture_image.h"
#include "render/scene/open_gaps.h"
#include "render/scene/solids.h"
#include "render/scene/surfaces.h"

#include <glm/ext.hpp>

namespace lampwright::gltf {
namespace {

/// A node can only scale, turn and move, so a transform that also shears has to go into the vertices.
std::optional<QJsonObject> nodeWith(const dmat4& transform)
{
    const dmat3 axes(transform);
    const dvec3 size(std::copysign(length(axes[0]), determinant(axes)), length(axes[1]), length(axes[2]));
    const Aim aim{-axes[2] / size.z, axes[0] / size.x, axes[1] / size.y};
    const dvec3 skew(dot(aim.direction, aim.across), dot(aim.direction, aim.up), dot(aim.across, aim.up));
    if (!(length(skew) < 1e-6))
        return {};
    return aimedNode(transform[3], aim, size);
}

Mesh transformedMesh(Mesh mesh, const dmat4& transform)
{
    const dmat3 normalMatrix = inverseTranspose(dmat3(transform));
    for (vec3& position : mesh.positions)
        position = transform * dvec4(position, 1);
    for (vec3& normal : mesh.normals)
        normal = normalize(normalMatrix * dvec3(normal));
    if (determinant(dmat3(transform)) < 0)
        for (glm::uvec3& triangle : mesh.triangles)
            std::swap(triangle.y, triangle.z);
    return mesh;
}

void addExtra(QJsonObject& owner, const QString& key, const QJsonValue& value)
{
    QJsonObject ours = owner.value(u"extras")[extrasKey].toObject();
    ours[key] = value;
    owner[u"extras"] = QJsonObject{{extrasKey, ours}};
}

bool isSolidGlass(const Part& part)
{
    if (!part.material->isGlass())
        return false;
    const std::vector<bool> solid = solidTriangles(*part.mesh);
    return 2 * std::ranges::count(solid, true) > std::ssize(solid);
}

/// Writes each mesh, material and image once, however often it is used.
class ObjectWriter {
public:
    ObjectWriter(Builder& builder, LightUnits units, QStringList& notes)
        : m_builder(builder), m_emissionUnit(units == LightUnits::Physical ? 1 : lumensPerWatt), m_notes(notes)
    {
    }

    QJsonObject nodeOf(Part part)
    {
        std::optional<QJsonObject> node = nodeWith(part.transform);
        if (!node) {
            node = QJsonObject{{"translation", toJson(dvec3(part.transform[3]))}};
            part.mesh = std::make_shared<const Mesh>(transformedMesh(*part.mesh, dmat3(part.transform)));
        }
        const auto [mesh, isNew] = m_meshes.try_emplace({part.mesh, part.material});
        if (isNew)
            mesh->second = m_builder.add("meshes", {{"primitives", QJsonArray{primitiveOf(part)}}});
        (*node)[u"mesh"] = mesh->second;
        if (!part.name.isEmpty())
            (*node)[u"name"] = part.name;
        if (part.isHidden) {
            addExtra(*node, "hidden", true);
            m_notes << "Hidden parts are exported as shown, since they block and reflect light.";
        }
        return *node;
    }

    /// Those of the object whose parts come next. They are written too, so that no export passes for whole.
    void setGaps(std::vector<OpenGap> gaps) { m_gaps = std::move(gaps); }

    void addGaps(QJsonObject& owner, const QString& material) const
    {
        QJsonArray gaps;
        for (const OpenGap& gap : m_gaps)
            if (gap.material == material)
                gaps << toJson(Gap{gap.isWholeFile ? gap.text() : gap.what, material, gap.isMissingFile});
        if (!gaps.isEmpty())
            addExtra(owner, "gaps", gaps);
    }

private:
    QJsonObject primitiveOf(const Part& part)
    {
        const Mesh& mesh = *part.mesh;
        QJsonObject& geometry = m_geometry[part.mesh];
        if (geometry.isEmpty())
            geometry = m_builder.addPrimitive(mesh.positions, mesh.normals, mesh.uvs, mesh.colors, mesh.triangles);
        const bool isSolid = isSolidGlass(part);
        const auto [material, isNew] =
            m_materials.try_emplace({part.material, mesh.uvs.empty(), mesh.cutaway, isSolid});
        if (isNew) {
            QJsonObject json = materialOf(*part.material, mesh);
            if (isSolid)
                addExtra(json, "solid", true);
            material->second = m_builder.add("materials", json);
        }
        QJsonObject primitive = geometry;
        primitive[u"material"] = material->second;
        if (mesh.cutaway)
            addExtra(primitive, "cutaway", true);
        if (mesh.isMeantSolid)
            addExtra(primitive, "volume", true);
        return primitive;
    }

    int imageOf(const std::shared_ptr<const QImage>& image)
    {
        const ImageFile* origin = originOf(image);
        const auto [entry, isNew] = m_images.try_emplace(image.get());
        const bool isAllowedForm =
            origin && (origin->bytes.startsWith("\x89PNG") || origin->bytes.startsWith("\xFF\xD8"));
        if (isNew)
            entry->second = m_builder.addImage(isAllowedForm ? origin->bytes : encodeImage(*image, "png"));
        return entry->second;
    }

    void addTexture(QJsonObject& owner, const QString& slot, const Texture& texture, QJsonObject reference = {})
    {
        if (!texture)
            return;
        reference[u"index"] = m_builder.addTexture(imageOf(texture.image), texture.wrapU, texture.wrapV);
        if (const dmat3 matrix(texture.transform); matrix != dmat3(1)) {
            const double angle = std::atan2(-matrix[0].y, matrix[0].x);
            const dvec2 scale(length(matrix[0]), matrix[1].x * std::sin(angle) + matrix[1].y * std::cos(angle));
            m_builder.extend(reference, "KHR_texture_transform",
                             {{"offset", toJson(dvec2(matrix[2]))}, {"rotation", angle}, {"scale", toJson(scale)}});
        }
        owner[slot] = reference;
    }

    QJsonObject materialOf(const Material& material, const Mesh& mesh)
    {
        QJsonObject json{{"doubleSided", !mesh.cutaway}};
        if (!material.name.isEmpty())
            json[u"name"] = material.name;
        QJsonObject pbr{{"baseColorFactor", toJson(dvec4(material.color, material.alpha))},
                        {"roughnessFactor", material.roughness},
                        {"metallicFactor", material.metallic}};
        QJsonObject transmission{{"transmissionFactor", material.transmission}};
        QJsonObject shade{{"diffuseTransmissionFactor", material.diffuseTransmission},
                          {"diffuseTransmissionColorFactor", toJson(material.diffuseTransmissionColor)}};
        if (!mesh.uvs.empty()) {
            addTexture(pbr, "baseColorTexture", material.colorTexture);
            addTexture(pbr, "metallicRoughnessTexture", material.metallicRoughnessTexture);
            addTexture(json, "normalTexture", material.normalTexture, {{"scale", material.normalScale}});
            addTexture(json, "emissiveTexture", material.emissiveTexture);
            if (material.transmission > 0)
                addTexture(transmission, "transmissionTexture", material.transmissionTexture);
            if (material.diffuseTransmission > 0) {
                addTexture(shade, "diffuseTransmissionTexture", material.diffuseTransmissionTexture);
                addTexture(shade, "diffuseTransmissionColorTexture", material.diffuseTransmissionColorTexture);
            }
        }
        json[u"pbrMetallicRoughness"] = pbr;
        if (material.alphaMode != AlphaMode::Opaque)
            json[u"alphaMode"] = material.alphaMode == AlphaMode::Mask ? "MASK" : "BLEND";
        if (material.alphaMode == AlphaMode::Mask)
            json[u"alphaCutoff"] = std::max(material.alphaCutoff, 0.0);
        if (material.transmission > 0)
            m_builder.extend(json, "KHR_materials_transmission", transmission);
        if (material.diffuseTransmission > 0) {
            m_builder.extend(json, "KHR_materials_diffuse_transmission", shade);
            // Blender's importer drops that extension, and keeps extras.
            addExtra(json, "scatters", material.diffuseTransmission);
            addExtra(json, "scatterColor", toJson(material.diffuseTransmissionColor));
        }
        if (material.specular != 1)
            m_builder.extend(json, "KHR_materials_specular", {{"specularFactor", material.specular}});
        const dvec3 glow = material.emissive / m_emissionUnit;
        if (largestOf(glow) > 0) {
            json[u"emissiveFactor"] = toJson(glow / std::max(largestOf(glow), 1.0));
            addExtra(json, "emissionUnit", m_emissionUnit);
        }
        if (largestOf(glow) > 1)
            m_builder.extend(json, "KHR_materials_emissive_strength", {{"emissiveStrength", largestOf(glow)}});
        if (!material.name.isEmpty())
            addGaps(json, material.name);
        if (material.shininess)
            m_notes << "Classic shading's shininess is left out.";
        return json;
    }

    using SharedMesh = std::shared_ptr<const Mesh>;
    using SharedMaterial = std::shared_ptr<const Material>;

    Builder& m_builder;
    double m_emissionUnit; ///< In cd/m².
    QStringList& m_notes;
    std::vector<OpenGap> m_gaps;
    std::map<SharedMesh, QJsonObject> m_geometry;
    std::map<std::pair<SharedMesh, SharedMaterial>, int> m_meshes;
    std::map<std::tuple<SharedMaterial, bool, bool, bool>, int> m_materials;
    std::map<const QImage*, int> m_images;
};

} // namespace

void writeObjects(Builder& builder, const Scene& scene, LightUnits units, QStringList& notes, const Progress& progress)
{
    const std::vector<Object> objects = surfacesOf(scene);
    ObjectWriter writer(builder, units, notes);
    for (const Object& object : objects) {
        if (!object.enabled || object.model.isMissing())
            notes << QString("The object \"%1\" is left out, since %2.")
                         .arg(object.name, object.enabled ? "its model is missing" : "it is off");
        if (!object.enabled)
            continue;
        writer.setGaps(openGapsOf({.objects = {object}, .accepted = scene.accepted}));
        const std::vector<Part> parts = partsOf(object);
        QJsonObject node;
        QJsonArray children;
        for (const Part& part : parts) {
            progress.report(0.9 * static_cast<double>(&object - objects.data()) / static_cast<double>(objects.size()));
            if (parts.size() == 1)
                node = writer.nodeOf(part);
            else
                children << builder.add("nodes", writer.nodeOf(part));
        }
        if (!children.isEmpty())
            node[u"children"] = children;
        node[u"name"] = object.name;
        writer.addGaps(node, {});
        builder.addRoot(node);
    }
}

} // namespace lampwright::gltf
