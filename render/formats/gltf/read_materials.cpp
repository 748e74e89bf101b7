#include "render/formats/files.h"
#include "render/formats/gltf/read.h"
#include "render/formats/models/texture_image.h"
#include "render/scene/color.h"
#include "render/scene/limits.h"
#include "render/scene/names.h"

#include <QBuffer>
#include <QImageReader>

#include <tbb/parallel_for.h>

namespace lampwright::gltf {
namespace {

double fractionOf(const QJsonValue& value, double fallback)
{
    return std::clamp(value.toDouble(fallback), 0.0, 1.0);
}

Wrap wrapOf(const QJsonValue& mode)
{
    return mode.toInt() == ClampToEdge ? Wrap::Clamp : mode.toInt() == MirroredRepeat ? Wrap::Mirror : Wrap::Repeat;
}

glm::mat3 uvTransformOf(const QJsonObject& json)
{
    const dvec2 scale = toVector(json[u"scale"], dvec2(1));
    const double sine = std::sin(json[u"rotation"].toDouble());
    const double cosine = std::cos(json[u"rotation"].toDouble());
    return dmat3(scale.x * dvec3(cosine, -sine, 0), scale.y * dvec3(sine, cosine, 0),
                 dvec3(toVector(json[u"offset"], dvec2(0)), 1));
}

/// The cd/m² of an emission of 1. The specification says 1, but Blender writes its own unit, as Lampwright once did.
/// And a file with neither lights nor strengths cannot pass 1, by which it means a screen's white.
double emissionUnitOf(const Asset& asset)
{
    const QString generator = asset.root()[u"asset"][u"generator"].toString();
    const QJsonArray used = asset.list("extensionsUsed");
    const bool isPhotometric = used.contains("KHR_materials_emissive_strength") || used.contains("KHR_lights_punctual");
    return isPhotometric && !generator.contains("Blender") && !generator.startsWith("Lampwright") ? 1 : lumensPerWatt;
}

/// One of a material's textures.
struct TextureUse {
    Material* material;
    Texture Material::* slot;
};

/// Reads the materials first, and then all their images at once.
class MaterialReader {
public:
    MaterialReader(const Asset& asset, ModelSource& source, Remarks& remarks)
        : m_asset(asset), m_source(source), m_remarks(remarks), m_emissionUnit(emissionUnitOf(asset))
    {
    }

    ReadMaterial read(const QJsonObject& json, const QString& name)
    {
        const auto shared = std::make_shared<Material>();
        Material& material = *shared;
        material.name = name;
        m_remarks.addStated(json, name);
        m_uvSet.reset();
        const QJsonObject pbr = json[u"pbrMetallicRoughness"].toObject();
        const QJsonObject glossy = extension(json, "KHR_materials_pbrSpecularGlossiness");
        const bool isGlossy = !glossy.isEmpty();
        const dvec4 color =
            clamp(toVector(isGlossy ? glossy[u"diffuseFactor"] : pbr[u"baseColorFactor"], dvec4(1)), 0.0, 1.0);
        material.color = color;
        material.alpha = color.a;
        readTexture({&material, &Material::colorTexture},
                    isGlossy ? glossy[u"diffuseTexture"] : pbr[u"baseColorTexture"]);
        if (isGlossy) {
            material.roughness =
                glossy.contains(u"specularGlossinessTexture") ? 0.5 : 1 - fractionOf(glossy[u"glossinessFactor"], 1);
        } else if (json[u"extensions"][u"KHR_materials_unlit"].isObject()) {
            material.roughness = 1;
        } else {
            material.roughness = fractionOf(pbr[u"roughnessFactor"], 1);
            material.metallic = fractionOf(pbr[u"metallicFactor"], 1);
            readTexture({&material, &Material::metallicRoughnessTexture}, pbr[u"metallicRoughnessTexture"]);
        }
        const QJsonObject specular = extension(json, "KHR_materials_specular");
        material.specular = fractionOf(specular[u"specularFactor"], 1) *
                            std::clamp(luminance(toVector(specular[u"specularColorFactor"], dvec3(1))), 0.0, 1.0);
        // Velvet owes its colour to its sheen, which reflects about a quarter of the light.
        const dvec3 sheen = toVector(extension(json, "KHR_materials_sheen").value(u"sheenColorFactor"), dvec3(0));
        material.color += (1.0 - material.color) * clamp(sheen, 0.0, 1.0) / 4.0;

        const QString alphaMode = json[u"alphaMode"].toString();
        material.alphaMode = alphaMode == "MASK"    ? AlphaMode::Mask
                             : alphaMode == "BLEND" ? AlphaMode::Blend
                                                    : AlphaMode::Opaque;
        material.alphaCutoff = json[u"alphaCutoff"].toDouble(0.5);
        readTexture({&material, &Material::normalTexture}, json[u"normalTexture"]);
        material.normalScale = std::clamp(json[u"normalTexture"][u"scale"].toDouble(1), -1e3, 1e3);

        const double strength =
            extension(json, "KHR_materials_emissive_strength").value(u"emissiveStrength").toDouble(1);
        const double unit = json[u"extras"][extrasKey][u"emissionUnit"].toDouble(m_emissionUnit);
        material.emissive = clamp(toVector(json[u"emissiveFactor"], dvec3(0)) * strength * unit, 0.0, 1e12);
        if (material.emissive != dvec3(0))
            readTexture({&material, &Material::emissiveTexture}, json[u"emissiveTexture"]);
        const QJsonObject transmission = extension(json, "KHR_materials_transmission");
        material.transmission = fractionOf(transmission[u"transmissionFactor"], 0);
        readTexture({&material, &Material::transmissionTexture}, transmission[u"transmissionTexture"]);
        const QJsonObject shade = extension(json, "KHR_materials_diffuse_transmission");
        material.diffuseTransmission = fractionOf(shade[u"diffuseTransmissionFactor"], 0);
        material.diffuseTransmissionColor =
            clamp(toVector(shade[u"diffuseTransmissionColorFactor"], dvec3(1)), 0.0, 1.0);
        readTexture({&material, &Material::diffuseTransmissionTexture}, shade[u"diffuseTransmissionTexture"]);
        readTexture({&material, &Material::diffuseTransmissionColorTexture}, shade[u"diffuseTransmissionColorTexture"]);
        noteFeatures(json, name);
        return {shared, m_uvSet.value_or(0)};
    }

    void decodeImages(const Progress& progress)
    {
        struct Job {
            ImageFile file;
            const std::vector<TextureUse>* users;
            bool hasFailed = false;
        };
        std::vector<Job> jobs;
        qint64 pixels = 0;
        for (const auto& [index, users] : m_users) {
            const QJsonObject entry = m_asset.item("images", index);
            ImageFile file = m_asset.fileOf(entry, [&, &users = users](const QString& name) {
                try {
                    return m_source.imageFile(name);
                } catch (const MissingSideFile&) {
                    lose(users, QString("The texture \"%1\" is missing").arg(name), true);
                } catch (const Error&) {
                    lose(users, QString("The texture \"%1\" cannot be read as an image").arg(name));
                }
                return ImageFile{.path = name};
            });
            if (file.bytes.isEmpty() && !file.path.isEmpty())
                continue;
            if (file.name.isEmpty())
                file.name = QString("images[%1]").arg(index);
            QBuffer buffer(&file.bytes);
            const QSize size = QImageReader(&buffer).size();
            if (std::max(size.width(), size.height()) <= limits::imageSide)
                checkLimit(pixels += qint64(size.width()) * size.height(), limits::texturePixels, "pixels of textures");
            jobs.push_back({file, &users});
        }
        std::atomic<double> done = 0;
        tbb::parallel_for(size_t(0), jobs.size(), [&](size_t i) {
            try {
                const std::shared_ptr<const QImage> image = textureImage(jobs[i].file);
                for (const TextureUse& use : *jobs[i].users)
                    (use.material->*use.slot).image = image;
            } catch (const Error&) {
                jobs[i].hasFailed = true;
            }
            progress.report((done += 1) / static_cast<double>(jobs.size()));
        });
        for (const Job& job : jobs)
            if (job.hasFailed)
                lose(*job.users, QString("The texture \"%1\" cannot be read as an image").arg(job.file.name));
    }

private:
    /// A factor is mostly 1 where a texture goes with it, so that alone would make white walls or bare metal.
    void lose(const std::vector<TextureUse>& uses, const QString& cause, bool isMissingFile = false)
    {
        for (const auto& [material, slot] : uses) {
            if (slot == &Material::normalTexture || slot == &Material::emissiveTexture) {
                m_remarks.notes << cause + ", which changes no reading.";
                if (slot == &Material::emissiveTexture)
                    material->emissive = dvec3(0);
                continue;
            }
            const bool isColor = slot == &Material::colorTexture;
            if (isColor)
                material->color = Material().color;
            if (slot == &Material::metallicRoughnessTexture)
                material->metallic = 0;
            m_remarks.add({QString(isColor ? "%1, so \"%2\" is mid grey." : "%1, so the finish of \"%2\" is guessed.")
                               .arg(cause, material->name),
                           material->name, isMissingFile});
        }
    }

    void readTexture(const TextureUse& use, const QJsonValue& reference)
    {
        Texture& texture = use.material->*use.slot;
        if (!reference.isObject())
            return;
        const QJsonObject json = m_asset.item("textures", reference[u"index"]);
        const QJsonValue image =
            json.contains(u"source") ? json[u"source"] : extension(json, "EXT_texture_webp").value(u"source");
        if (image.isUndefined()) {
            const bool isKtx = !extension(json, "KHR_texture_basisu").isEmpty();
            lose({use}, isKtx ? "A texture comes only as KTX2, which is not read"
                              : "A texture has no image in a form that is read");
            return;
        }
        const QJsonObject transform = extension(reference.toObject(), "KHR_texture_transform");
        const int uvSet = transform[u"texCoord"].toInt(reference[u"texCoord"].toInt());
        if (uvSet != m_uvSet.value_or(uvSet)) {
            lose({use}, "A texture needs a second set of texture coordinates");
            return;
        }
        m_uvSet = uvSet;
        texture.transform = uvTransformOf(transform);
        if (json.contains(u"sampler")) {
            const QJsonObject sampler = m_asset.item("samplers", json[u"sampler"]);
            texture.wrapU = wrapOf(sampler[u"wrapS"]);
            texture.wrapV = wrapOf(sampler[u"wrapT"]);
        }
        m_users[checkedIndex(image, m_asset.list("images").size(), "images")].push_back(use);
    }

    void noteFeatures(const QJsonObject& json, const QString& material)
    {
        static const QStringList exact{"diffuse_transmission", "emissive_strength", "transmission"};
        static const QStringList near{"anisotropy", "clearcoat",   "dispersion",
                                      "ior",        "iridescence", "pbrSpecularGlossiness",
                                      "sheen",      "specular",    "unlit"};
        for (const QString& name : json[u"extensions"].toObject().keys()) {
            const QString kind = QString(name).remove("KHR_materials_");
            if (near.contains(kind))
                m_remarks.notes << name + " is approximated by the plain metallic-roughness material.";
            else if (!exact.contains(kind))
                m_remarks.add({QString("The extension %1 of \"%2\" is left out.").arg(name, material), material});
        }
        if (json.contains(u"occlusionTexture"))
            m_remarks.notes << "Baked occlusion is left out, since shadows are computed.";
    }

    const Asset& m_asset;
    ModelSource& m_source;
    Remarks& m_remarks;
    double m_emissionUnit;
    std::optional<int> m_uvSet;
    std::map<qint64, std::vector<TextureUse>> m_users; ///< By image.
};

} // namespace

std::map<int, ReadMaterial> readMaterials(const Asset& asset, const std::vector<int>& indices, ModelSource& source,
                                          Remarks& remarks, const Progress& progress)
{
    // All are named, used or not, so that a name does not hang on what else is shown.
    UniqueNames unique;
    QStringList names;
    for (const QJsonValue json : asset.list("materials")) {
        const QString name = readableName(json[u"name"]);
        names << unique.take(name.isEmpty() ? QString("Material %1").arg(names.size() + 1) : name);
    }
    MaterialReader reader(asset, source, remarks);
    // glTF's default is white metal, which is black without a sky to mirror. Modelling tools show grey.
    std::map<int, ReadMaterial> materials{
        {-1, {std::make_shared<const Material>(Material{.name = unique.take("Default")})}}};
    for (const int index : indices) {
        if (materials.contains(index))
            continue;
        const QJsonObject json = asset.item("materials", index);
        materials[index] = within(QString("materials[%1]").arg(index), [&] { return reader.read(json, names[index]); });
    }
    reader.decodeImages(progress);
    return materials;
}

} // namespace lampwright::gltf
