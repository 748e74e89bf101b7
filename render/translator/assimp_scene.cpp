#include "render/translator/assimp_scene.h"

#include "render/formats/files.h"
#include "render/formats/gltf/builder.h"

#include <glm/ext.hpp>

namespace lampwright {
namespace {

using gltf::toJson;

dvec3 fromAssimp(const aiVector3D& vector)
{
    return {vector.x, vector.y, vector.z};
}

template <typename T>
T materialValue(const aiMaterial& material, T fallback, const char* key, unsigned type, unsigned index)
{
    material.Get(key, type, index, fallback);
    return fallback;
}

class SceneTranslator {
public:
    SceneTranslator(const aiScene& scene, const MaterialLibrary* library) : m_scene(scene), m_library(library) {}

    Translation translate(const dmat4& toMetres)
    {
        for (const aiMaterial* material : std::span(m_scene.mMaterials, m_scene.mNumMaterials))
            m_builder.add("materials", materialOf(*material));
        for (const aiMesh* mesh : std::span(m_scene.mMeshes, m_scene.mNumMeshes))
            m_meshes.push_back(addMesh(*mesh));
        for (const aiLight* light : std::span(m_scene.mLights, m_scene.mNumLights))
            m_lights[light->mName.C_Str()] = light;
        addNode(*m_scene.mRootNode, toMetres);
        if (m_scene.HasCameras())
            m_notes << "Its cameras are left out.";
        if (m_scene.HasAnimations())
            m_notes << "Animations are left out.";
        m_notes.removeDuplicates();
        return {m_builder.bytes(true), m_notes};
    }

private:
    /// Sets `slot` of `owner` if the material has such a texture.
    bool addTexture(const aiMaterial& material, aiTextureType type, QJsonObject& owner, const QString& slot)
    {
        aiString path;
        std::array<aiTextureMapMode, 3> modes{};
        if (material.GetTexture(type, 0, &path, nullptr, nullptr, nullptr, nullptr, modes.data()) != AI_SUCCESS ||
            path.length == 0)
            return false;
        const auto [image, isNew] = m_images.try_emplace(path.C_Str());
        if (isNew) {
            const aiTexture* held = m_scene.GetEmbeddedTexture(path.C_Str());
            const bool isFile = held && held->mHeight == 0; // Then its width is its size in bytes.
            image->second =
                isFile ? m_builder.addImage({reinterpret_cast<const char*>(held->pcData), qsizetype(held->mWidth)})
                       : m_builder.add("images", {{"uri", QString(asUtf8(path.C_Str()).toPercentEncoding())}});
        }
        const auto wrap = [](aiTextureMapMode mode) {
            return mode == aiTextureMapMode_Clamp    ? Wrap::Clamp
                   : mode == aiTextureMapMode_Mirror ? Wrap::Mirror
                                                     : Wrap::Repeat;
        };
        QJsonObject reference{{"index", m_builder.addTexture(image->second, wrap(modes[0]), wrap(modes[1]))}};

        // These formats count v upwards, and glTF downwards.
        const auto moved = materialValue(material, aiUVTransform(), AI_MATKEY_UVTRANSFORM(type, 0));
        const dvec2 scale(moved.mScaling.x, moved.mScaling.y);
        const dvec2 offset(moved.mTranslation.x, 1 - scale.y - moved.mTranslation.y);
        m_builder.extend(reference, "KHR_texture_transform", {{"scale", toJson(scale)}, {"offset", toJson(offset)}});
        owner[slot] = reference;
        return true;
    }

    QJsonObject materialOf(const aiMaterial& material)
    {
        const auto diffuse = materialValue(material, aiColor3D(0.5F), AI_MATKEY_COLOR_DIFFUSE);
        const auto glow = materialValue(material, aiColor3D(0), AI_MATKEY_COLOR_EMISSIVE);
        const double shininess = materialValue(material, 0.0F, AI_MATKEY_SHININESS);
        const float stated = materialValue(material, 1.0F, AI_MATKEY_OPACITY);
        const double opacity = stated > 0 ? stated : 1; // Exporters disagree on which way round it runs.

        // A Phong exponent n is about as wide as GGX with α² = 2 / (n + 2).
        const double roughness = shininess > 0 ? std::pow(2 / (shininess + 2), 0.25) : 0.8;
        QJsonObject pbr{
            {"roughnessFactor", materialValue(material, static_cast<float>(roughness), AI_MATKEY_ROUGHNESS_FACTOR)},
            {"metallicFactor", materialValue(material, 0.0F, AI_MATKEY_METALLIC_FACTOR)}};
        const bool isTextured = addTexture(material, aiTextureType_BASE_COLOR, pbr, "baseColorTexture") ||
                                addTexture(material, aiTextureType_DIFFUSE, pbr, "baseColorTexture");
        pbr[u"baseColorFactor"] =
            toJson(dvec4(isTextured ? dvec3(1) : dvec3(diffuse.r, diffuse.g, diffuse.b), opacity));

        QJsonObject json{{"pbrMetallicRoughness", pbr}, {"emissiveFactor", QJsonArray{glow.r, glow.g, glow.b}}};
        const QByteArray name = asUtf8(material.GetName().C_Str());
        json[u"name"] = QString(name);
        QJsonObject extras{{"emissionUnit", gltf::lumensPerWatt}};
        if (m_library && !m_library->loss.what.isEmpty() && !m_library->text.contains("newmtl " + name))
            extras[u"gaps"] =
                QJsonArray{gltf::toJson(Gap{QString("%1, so \"%2\" is grey.").arg(m_library->loss.what, QString(name)),
                                            {},
                                            m_library->loss.isMissingFile})};
        json[u"extras"] = QJsonObject{{gltf::extrasKey, extras}};
        const bool isCutOut = material.GetTextureCount(aiTextureType_OPACITY) > 0;
        json[u"alphaMode"] = opacity < 1 ? "BLEND" : isCutOut ? "MASK" : "OPAQUE";
        addTexture(material, aiTextureType_NORMALS, json, "normalTexture");
        addTexture(material, aiTextureType_EMISSIVE, json, "emissiveTexture");
        for (const aiTextureType type :
             {aiTextureType_SPECULAR, aiTextureType_HEIGHT, aiTextureType_SHININESS, aiTextureType_OPACITY,
              aiTextureType_DISPLACEMENT, aiTextureType_METALNESS, aiTextureType_DIFFUSE_ROUGHNESS})
            if (material.GetTextureCount(type) > 0)
                m_notes << QString("%1 textures are left out.").arg(aiTextureTypeToString(type));
        return json;
    }

    std::optional<QJsonObject> addMesh(const aiMesh& mesh)
    {
        std::vector<glm::uvec3> triangles;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
            if (face.mNumIndices == 3)
                triangles.emplace_back(face.mIndices[0], face.mIndices[1], face.mIndices[2]);
        if (triangles.size() < mesh.mNumFaces || triangles.empty())
            m_notes << "Points and lines are left out, since they have no surface to light.";
        if (triangles.empty())
            return {};
        std::vector<vec2> uvs;
        for (unsigned i = 0; mesh.HasTextureCoords(0) && i < mesh.mNumVertices; ++i)
            uvs.emplace_back(mesh.mTextureCoords[0][i].x, 1 - mesh.mTextureCoords[0][i].y);
        static_assert(sizeof(aiVector3D) == sizeof(vec3) && sizeof(aiColor4D) == sizeof(vec4));
        const auto perVertex = [&]<typename T>(const T* values) {
            return std::span(values, values ? mesh.mNumVertices : 0);
        };
        QJsonObject primitive =
            m_builder.addPrimitive(perVertex(reinterpret_cast<const vec3*>(mesh.mVertices)),
                                   perVertex(reinterpret_cast<const vec3*>(mesh.mNormals)), uvs,
                                   perVertex(reinterpret_cast<const vec4*>(mesh.mColors[0])), triangles);
        // The material that Assimp makes up for a bare mesh can be pure white, unlike any real surface.
        const aiString material = m_scene.mMaterials[mesh.mMaterialIndex]->GetName();
        if ((material.length > 0 && material != aiString(AI_DEFAULT_MATERIAL_NAME)) || mesh.HasVertexColors(0) ||
            !uvs.empty())
            primitive[u"material"] = static_cast<int>(mesh.mMaterialIndex);
        return primitive;
    }

    void addLight(const aiLight& light, const dmat4& transform)
    {
        const QString name = QString::fromUtf8(light.mName.C_Str());
        const dvec3 color(light.mColorDiffuse.r, light.mColorDiffuse.g, light.mColorDiffuse.b);
        const double intensity = largestOf(color);
        if (light.mType < aiLightSource_DIRECTIONAL || light.mType > aiLightSource_SPOT || !(intensity > 0)) {
            m_notes << QString("The light \"%1\" is left out: only suns, points and spots are read from this format.")
                           .arg(name);
            return;
        }
        m_notes << "This format has no unit for light. Its numbers are taken as candela and lux, so check the lights' "
                   "brightness.";
        const QJsonObject cone{{"outerConeAngle", std::min(light.mAngleOuterCone / 2.0, pi / 2)},
                               {"innerConeAngle", light.mAngleInnerCone / 2}};
        const char* type = light.mType == aiLightSource_DIRECTIONAL ? "directional"
                           : light.mType == aiLightSource_SPOT      ? "spot"
                                                                    : "point";
        const dvec3 direction = dmat3(transform) * fromAssimp(light.mDirection);
        QJsonObject node = gltf::aimedNode(transform * dvec4(fromAssimp(light.mPosition), 1),
                                           direction == dvec3(0) ? Aim() : aimOf(direction));
        m_builder.attachLight(node, {{"name", name},
                                     {"type", type},
                                     {"intensity", intensity},
                                     {"color", toJson(color / intensity)},
                                     {"spot", cone}});
        m_builder.addRoot(node);
    }

    void addNode(const aiNode& node, const dmat4& parent)
    {
        const dmat4 transform = parent * transpose(dmat4(glm::make_mat4(&node.mTransformation.a1)));
        QJsonArray matrix;
        for (const double number : std::span(glm::value_ptr(transform), 16))
            matrix << number;
        QJsonArray primitives;
        const std::vector<unsigned> meshes(node.mMeshes, node.mMeshes + node.mNumMeshes);
        for (const unsigned index : meshes)
            if (m_meshes.at(index))
                primitives << *m_meshes[index];
        if (!primitives.isEmpty()) {
            const auto [mesh, isNew] = m_meshLists.try_emplace(meshes);
            if (isNew)
                mesh->second = m_builder.add("meshes", {{"primitives", primitives}});
            m_builder.addRoot(
                {{"name", QString(asUtf8(node.mName.C_Str()))}, {"mesh", mesh->second}, {"matrix", matrix}});
        }
        if (const auto light = m_lights.extract(node.mName.C_Str()))
            addLight(*light.mapped(), transform);
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            addNode(*child, transform);
    }

    const aiScene& m_scene;
    const MaterialLibrary* m_library;
    gltf::Builder m_builder;
    std::vector<std::optional<QJsonObject>> m_meshes;
    std::map<std::vector<unsigned>, int> m_meshLists;
    std::map<std::string, int> m_images;
    std::map<std::string, const aiLight*> m_lights;
    QStringList m_notes;
};

} // namespace

Translation translateScene(const aiScene& scene, const dmat4& toMetres, const MaterialLibrary* library)
{
    return SceneTranslator(scene, library).translate(toMetres);
}

} // namespace lampwright
