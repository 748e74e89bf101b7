#include "render/translator/assimp_reader.h"

#include "render/formats/models/other_formats.h"
#include "render/translator/assimp_scene.h"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <span>

namespace lampwright {
namespace {

/// The only files that Assimp can see.
class GivenFiles : public Assimp::IOSystem {
public:
    explicit GivenFiles(const SideFiles& files) : m_files(files) {}

    bool Exists(const char* name) const override { return m_files.contains(name); }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override
    {
        const auto file = m_files.find(name);
        return file == m_files.end()
                   ? nullptr
                   : new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(file->second.constData()),
                                                file->second.size());
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    const SideFiles& m_files;
};

/// Assimp turns and scales Collada, 3DS and IFC itself. FBX states its axes and unit; the rest have only customs.
dmat4 toMetresWithYUp(const aiScene& scene, const QString& suffix, const QByteArray& bytes, QStringList& notes)
{
    if (suffix == "fbx" && scene.mMetaData) {
        const auto axis = [&](const std::string& name, int index) {
            int sign = 1;
            scene.mMetaData->Get(name, index);
            scene.mMetaData->Get(name + "Sign", sign);
            return dmat3(sign < 0 ? -1 : 1)[std::clamp(index, 0, 2)];
        };
        float centimetres = 1;
        scene.mMetaData->Get("UnitScaleFactor", centimetres);
        const dmat3 axes = transpose(dmat3(axis("CoordAxis", 0), axis("UpAxis", 1), axis("FrontAxis", 2)));
        return dmat4((determinant(axes) != 0 ? axes : dmat3(1)) * (centimetres > 0 ? centimetres / 100.0 : 0.01));
    }
    if (customaryUpAxis(suffix, bytes) == UpAxis::Z) {
        notes << "The file states no unit or up axis; it is taken as metres with Z up. The object's rotation turns it.";
        return dmat4(dmat3(dvec3(1, 0, 0), dvec3(0, 0, -1), dvec3(0, 1, 0)));
    }
    return dmat4(1);
}

} // namespace

Translation readWithAssimp(const QString& suffix, const QByteArray& bytes, const MaterialLibrary& library)
{
    const QString name = "model." + suffix;
    SideFiles files{{name, bytes}};
    if (suffix == "obj")
        files["model.mtl"] = library.text + "# Assimp refuses an empty library.\n";
    Assimp::Importer importer;
    importer.SetIOHandler(new GivenFiles(files));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    const aiScene* scene = importer.ReadFile(qPrintable(name), aiProcess_Triangulate | aiProcess_GenUVCoords);
    if (!scene && QByteArray(importer.GetErrorString()).contains("bad_alloc"))
        throw std::bad_alloc();
    if (!scene || !scene->mRootNode)
        throw Error(QString::fromUtf8(importer.GetErrorString()).remove(" \"" + name + '"'));
    if (!scene->HasMeshes() && !scene->HasLights())
        throw Error("it holds neither geometry nor lights");
    // Collada's falloff angle is the cone's edge. Unless an extension states another, Assimp makes up a wider one.
    if (suffix == "dae" && !bytes.contains("penumbra_angle") && !bytes.contains("outer_cone"))
        for (aiLight* light : std::span(scene->mLights, scene->mNumLights))
            light->mAngleOuterCone = light->mAngleInnerCone;
    // From 5.4, Assimp puts its own reading of an FBX's axes and unit here.
    if (suffix == "fbx")
        scene->mRootNode->mTransformation = aiMatrix4x4();
    QStringList notes;
    Translation translation =
        translateScene(*scene, toMetresWithYUp(*scene, suffix, bytes, notes), suffix == "obj" ? &library : nullptr);
    if (!library.loss.what.isEmpty())
        notes << library.loss.what + '.';
    translation.notes << notes;
    return translation;
}

} // namespace lampwright
