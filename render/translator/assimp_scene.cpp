#include "render/translator/assimp_scene.h"

#include "render/formats/files.h"
#include "render/translator/skinning.h"
#include "render/translator/words.h"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/ext.hpp>

#include <list>

namespace lampwright {
namespace {

/// The only file that Assimp can see.
class GivenFile : public Assimp::IOSystem {
public:
    GivenFile(QString name, QByteArray bytes) : m_name(std::move(name)), m_bytes(std::move(bytes)) {}

    bool Exists(const char* name) const override { return m_name == name; }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override
    {
        return Exists(name)
                   ? new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(m_bytes.constData()), m_bytes.size())
                   : nullptr;
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    QString m_name;
    QByteArray m_bytes;
};

dvec3 fromAssimp(const aiVector3D& vector)
{
    return {vector.x, vector.y, vector.z};
}

dvec3 fromAssimp(const aiColor3D& color)
{
    return {color.r, color.g, color.b};
}

dmat4 fromAssimp(const aiMatrix4x4& matrix)
{
    return transpose(dmat4(glm::make_mat4(&matrix.a1)));
}

template <typename T>
T materialValue(const aiMaterial& material, T fallback, const char* key, unsigned type, unsigned index)
{
    material.Get(key, type, index, fallback);
    return fallback;
}

std::pair<Vertices, Faces> polygonsOf(const aiMesh& mesh)
{
    Vertices vertices;
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        dvec3& position = vertices.positions.emplace_back(fromAssimp(mesh.mVertices[i]));
        for (const aiAnimMesh* target : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes))
            if (target->HasPositions() && i < target->mNumVertices)
                position += double{target->mWeight} * fromAssimp(target->mVertices[i] - mesh.mVertices[i]);
        if (mesh.HasNormals())
            vertices.normals.emplace_back(fromAssimp(mesh.mNormals[i]));
        if (mesh.HasTextureCoords(0))
            vertices.uvs.emplace_back(fromAssimp(mesh.mTextureCoords[0][i]));
        if (mesh.HasVertexColors(0))
            vertices.colors.emplace_back(mesh.mColors[0][i].r, mesh.mColors[0][i].g, mesh.mColors[0][i].b);
    }
    Faces faces;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        for (const unsigned number : std::span(face.mIndices, face.mNumIndices)) {
            const auto index = static_cast<int>(number);
            faces.corners.push_back({index, index, index, index});
        }
        faces.close();
    }
    return {std::move(vertices), std::move(faces)};
}

class AssimpScene {
public:
    AssimpScene(const aiScene& scene, const AssimpCorrections& corrections, GlbWriter& writer)
        : m_scene(scene), m_corrections(corrections), m_writer(writer), m_toMetres(dmat3(corrections.scale))
    {
    }

    void read()
    {
        for (const aiLight* light : std::span(m_scene.mLights, m_scene.mNumLights))
            m_lights[light->mName.C_Str()].push_back(light);
        for (const aiCamera* camera : std::span(m_scene.mCameras, m_scene.mNumCameras))
            ++m_cameraCounts[camera->mName.C_Str()];
        addNode(*m_scene.mRootNode, m_toMetres, {});
        for (unsigned i = 0; m_corrections.placesLooseMeshes && i < m_scene.mNumMeshes; ++i)
            if (!m_placed.contains(i))
                addMeshes(meshName(i), {i}, worldOf(m_scene.mRootNode));
        if (m_scene.HasAnimations())
            m_writer.note("Animations are left out.");
    }

private:
    QString meshName(unsigned index) const
    {
        const QString name = nameIn(m_scene.mMeshes[index]->mName.C_Str());
        bool isNumber = false;
        const int number = name.toInt(&isNumber);
        return isNumber ? m_corrections.meshNames.value(number, name) : name;
    }

    dmat4 worldOf(const aiNode* node) const
    {
        return node ? worldOf(node->mParent) * fromAssimp(node->mTransformation) : m_toMetres;
    }

    ClassicTexture textureOf(const aiMaterial& material, aiTextureType type) const
    {
        aiString path;
        std::array<aiTextureMapMode, 3> modes{};
        if (material.GetTexture(type, 0, &path, nullptr, nullptr, nullptr, nullptr, modes.data()) != AI_SUCCESS)
            return {};
        const auto wrap = [](aiTextureMapMode mode) {
            return mode == aiTextureMapMode_Clamp    ? Wrap::Clamp
                   : mode == aiTextureMapMode_Mirror ? Wrap::Mirror
                                                     : Wrap::Repeat;
        };
        const aiTexture* held = m_scene.GetEmbeddedTexture(path.C_Str());
        const bool isFile = held && held->mHeight == 0; // Then its width is its size in bytes.
        const auto moved = materialValue(material, aiUVTransform(), AI_MATKEY_UVTRANSFORM(type, 0));
        return {nameIn(path.C_Str()),
                isFile ? QByteArray(reinterpret_cast<const char*>(held->pcData), held->mWidth) : QByteArray(),
                {moved.mScaling.x, moved.mScaling.y},
                {moved.mTranslation.x, moved.mTranslation.y},
                wrap(modes[0]),
                wrap(modes[1])};
    }

    int materialOf(unsigned index)
    {
        const auto [known, isNew] = m_materials.try_emplace(index, -1);
        const aiMaterial& source = *m_scene.mMaterials[index];
        const QString name = nameIn(materialValue(source, aiString(), AI_MATKEY_NAME).C_Str());
        // What Assimp makes up for a bare mesh can be pure white, unlike any real surface.
        if (!isNew || name == AI_DEFAULT_MATERIAL_NAME || name == "%%%DEFAULT")
            return known->second;
        ClassicMaterial material{.name = name,
                                 .color = fromAssimp(materialValue(source, aiColor3D(0.5F), AI_MATKEY_COLOR_DIFFUSE)),
                                 .glow = fromAssimp(materialValue(source, aiColor3D(0), AI_MATKEY_COLOR_EMISSIVE)),
                                 .roughness = roughnessOfExponent(materialValue(source, 0.0F, AI_MATKEY_SHININESS)),
                                 .opacity = materialValue(source, 1.0F, AI_MATKEY_OPACITY),
                                 .colorMap = textureOf(source, aiTextureType_DIFFUSE),
                                 .normalMap = textureOf(source, aiTextureType_NORMALS),
                                 .glowMap = textureOf(source, aiTextureType_EMISSIVE),
                                 .mask = textureOf(source, aiTextureType_OPACITY)};
        if (material.colorMap)
            material.color = dvec3(1);
        if (m_corrections.material)
            m_corrections.material(material);
        return known->second = m_writer.addMaterial(material);
    }

    /// A node's meshes as one, with a slot for each. Skins end up in the world's coordinates, and take the rest along.
    int joinedMesh(const std::vector<unsigned>& indices, const std::optional<dmat4>& skinnedAt)
    {
        Vertices all;
        Faces allFaces;
        for (size_t slot = 0; slot < indices.size(); ++slot) {
            const aiMesh& mesh = *m_scene.mMeshes[indices[slot]];
            auto [vertices, faces] = polygonsOf(mesh);
            if (skinnedAt) {
                SkinBlend blend(mesh.mNumVertices, *skinnedAt);
                for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
                    const aiNode* joint = m_scene.mRootNode->FindNode(bone->mName);
                    const dmat4 transform = worldOf(joint) * fromAssimp(bone->mOffsetMatrix);
                    for (const aiVertexWeight& weight : std::span(bone->mWeights, joint ? bone->mNumWeights : 0))
                        blend.add(weight.mVertexId, transform, weight.mWeight);
                }
                bend(blend, vertices, faces);
            }
            const auto join = [&, &corners = faces.corners](auto& whole, const auto& part, int FaceCorner::* index) {
                for (FaceCorner& corner : corners)
                    corner.*index =
                        part.empty() || corner.*index < 0 ? -1 : corner.*index + static_cast<int>(whole.size());
                whole.insert(whole.end(), part.begin(), part.end());
            };
            join(all.positions, vertices.positions, &FaceCorner::position);
            join(all.normals, vertices.normals, &FaceCorner::normal);
            join(all.uvs, vertices.uvs, &FaceCorner::uv);
            join(all.colors, vertices.colors, &FaceCorner::color);
            for (const Faces::Face& face : faces.list)
                allFaces.list.push_back({allFaces.corners.size() + face.end, static_cast<int>(slot)});
            allFaces.corners.insert(allFaces.corners.end(), faces.corners.begin(), faces.corners.end());
        }
        return m_writer.addMesh(all, allFaces);
    }

    void addMeshes(const QString& name, const std::vector<unsigned>& indices, const dmat4& transform)
    {
        std::vector<int> materials;
        bool isSkinned = false;
        for (const unsigned index : indices) {
            materials.push_back(materialOf(m_scene.mMeshes[index]->mMaterialIndex));
            isSkinned = isSkinned || m_scene.mMeshes[index]->HasBones();
            m_placed.insert(index);
        }
        const auto [mesh, isNew] = m_meshes.try_emplace(indices);
        if (isNew)
            mesh->second = joinedMesh(indices, isSkinned ? std::optional(transform) : std::nullopt);
        m_writer.place(name, mesh->second, materials, isSkinned ? dmat4(1) : transform);
    }

    void addLight(const aiLight& light, const QString& name, const dmat4& transform)
    {
        using enum ClassicLight::Kind;
        m_writer.addLight({.name = name,
                           .kind = light.mType == aiLightSource_DIRECTIONAL ? Sun
                                   : light.mType == aiLightSource_POINT     ? Point
                                   : light.mType == aiLightSource_SPOT      ? Spot
                                                                            : Other,
                           .color = fromAssimp(light.mColorDiffuse),
                           .position = fromAssimp(light.mPosition),
                           .direction = fromAssimp(light.mDirection),
                           .innerAngle = light.mAngleInnerCone,
                           .outerAngle = m_corrections.hasHardCones ? light.mAngleInnerCone : light.mAngleOuterCone},
                          transform);
    }

    void addCamera(const aiNode& node, const QString& name, const dmat4& transform)
    {
        const QString key = node.mName.C_Str();
        const auto count = m_cameraCounts.find(key);
        const auto lenses = m_lenses.find(key.startsWith('$') ? QString() : key);
        if (count == m_cameraCounts.end() || count->second-- <= 0 || lenses == m_lenses.end())
            return;
        m_writer.addCamera({.name = name, .halfExtent = lenses->second.front()}, transform);
        if (lenses->second.size() > 1) // The last also serves the copies of its node.
            lenses->second.pop_front();
    }

    void addNode(const aiNode& node, const dmat4& parent, const QString& parentName)
    {
        const dmat4 transform = parent * fromAssimp(node.mTransformation);
        QString name = nameIn(node.mName.C_Str());
        if (name.startsWith("3DSMesh_") && node.mNumMeshes > 0)
            name = meshName(node.mMeshes[0]);
        else if (name.startsWith('$')) // Made up by Assimp.
            name = parentName;
        if (node.mNumMeshes > 0)
            addMeshes(name, {node.mMeshes, node.mMeshes + node.mNumMeshes}, transform);
        // A light is tied to its node only by a name, which copies of the node share.
        if (auto& lights = m_lights[node.mName.C_Str()]; !lights.empty()) {
            addLight(*lights.front(), name, transform);
            lights.pop_front();
        }
        addCamera(node, name, transform);
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            addNode(*child, transform, name);
    }

    const aiScene& m_scene;
    const AssimpCorrections& m_corrections;
    GlbWriter& m_writer;
    dmat4 m_toMetres;
    std::map<unsigned, int> m_materials;
    std::map<std::vector<unsigned>, int> m_meshes;
    QSet<unsigned> m_placed;
    std::map<std::string, std::list<const aiLight*>> m_lights;
    std::map<QString, int> m_cameraCounts;
    std::map<QString, std::list<dvec2>> m_lenses = m_corrections.lenses;
};

} // namespace

void readWithAssimp(const QString& suffix, const QByteArray& bytes, const AssimpCorrections& corrections,
                    GlbWriter& writer)
{
    const QString name = "model." + suffix;
    Assimp::Importer importer;
    importer.SetIOHandler(new GivenFile(name, bytes));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, corrections.hasNodeNames);
    const aiScene* scene = importer.ReadFile(qPrintable(name), aiProcess_GenUVCoords);
    if (!scene && QByteArray(importer.GetErrorString()).contains("bad_alloc"))
        throw std::bad_alloc();
    if (!scene || !scene->mRootNode)
        throw Error(QString::fromUtf8(importer.GetErrorString()).remove(" \"" + name + '"'));
    AssimpScene(*scene, corrections, writer).read();
}

} // namespace lampwright
