#include "render/formats/models/other_formats.h"

#include "render/formats/files.h"
#include "render/formats/models/assimp_scene.h"
#include "render/formats/models/child_process.h"
#include "render/formats/models/completeness.h"
#include "render/scene/limits.h"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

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

/// The libraries that an OBJ names, as one. Assimp asks for "model.mtl" when it cannot open them by their names.
QByteArray materialLibraries(ModelSource& source, const QByteArray& obj)
{
    constexpr QByteArrayView keyword("mtllib");
    QStringList names;
    for (qsizetype at = obj.indexOf(keyword); at >= 0 && names.size() < 100; at = obj.indexOf(keyword, at + 1))
        if (at == 0 || obj[at - 1] == '\n' || obj[at - 1] == '\r')
            names << QString::fromUtf8(
                         asUtf8(obj.mid(at + keyword.size(), 1000).replace('\r', '\n').split('\n').first()))
                         .trimmed()
                         .remove('"');
    names.removeDuplicates();
    QByteArray libraries;
    for (const QString& name : names) {
        try {
            libraries += asUtf8(source.dataFile(name)) + '\n';
        } catch (const Error& error) {
            source.warn(error.message() + ", so its materials are grey");
        }
    }
    return libraries;
}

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

Translation readWithAssimp(const SideFiles& files, const QString& name)
{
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
    if (const QByteArray& bytes = files.at(name);
        name.endsWith("dae") && !bytes.contains("penumbra_angle") && !bytes.contains("outer_cone"))
        for (aiLight* light : std::span(scene->mLights, scene->mNumLights))
            light->mAngleOuterCone = light->mAngleInnerCone;
    QStringList notes;
    Translation translation = translateScene(*scene, toMetresWithYUp(*scene, suffixOf(name), files.at(name), notes));
    translation.notes << notes;
    return translation;
}

} // namespace

std::optional<UpAxis> customaryUpAxis(const QString& suffix, const QByteArray& bytes)
{
    if (suffix == "stl" || (suffix == "ply" && bytes.left(200).contains("Blender")))
        return UpAxis::Z;
    return suffix == "obj" || suffix == "ply" ? std::optional(UpAxis::Y) : std::nullopt;
}

Translation translateToGlb(ModelSource& source, const Progress& progress)
{
    const QString suffix = suffixOf(source.path());
    const QString name = "model." + suffix;
    checkComplete(source.bytes(), suffix);
    SideFiles files{{name, source.bytes()}};
    if (suffix == "obj") {
        files[name] = asUtf8(source.bytes());
        files["model.mtl"] = materialLibraries(source, files[name]) + "# Assimp refuses an empty library.\n";
    }

    // Damaged files can make Assimp crash, hang or exhaust memory.
    const qint64 size = source.bytes().size();
    const QByteArray packed = runInChild(
        [&] {
            const Translation translation = readWithAssimp(files, name);
            return translation.notes.join('\n').toUtf8().replace('\0', ' ') + '\0' + translation.glb;
        },
        {.seconds = 5 + 5 * size / limits::megabyte, .bytes = 512 * limits::megabyte + 200 * size}, progress);
    const qsizetype split = packed.indexOf('\0');
    return {packed.mid(split + 1), QString::fromUtf8(packed.first(split)).split('\n', Qt::SkipEmptyParts)};
}

} // namespace lampwright
