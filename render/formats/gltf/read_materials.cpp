#include "render/formats/files.h"
#include "render/formats/gltf/material_draft.h"
#include "render/formats/gltf/read.h"
#include "render/formats/models/texture_image.h"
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

dvec3 colorOf(const QJsonValue& value, double fallback)
{
    return clamp(toVector(value, dvec3(fallback)), 0.0, 1.0);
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
    MaterialDraft* draft;
    Texture* texture;
};

/// Reads the materials first, and then all their images at once.
class MaterialReader {
public:
    MaterialReader(const Asset& asset, ModelSource& source, Remarks& remarks)
        : m_asset(asset), m_source(source), m_remarks(remarks), m_emissionUnit(emissionUnitOf(asset))
    {
    }

    /// Returns the set of texture coordinates that it uses. `draft` must stay where it is until its images are decoded.
    int read(const QJsonObject& json, double scale, MaterialDraft& draft)
    {
        m_draft = &draft;
        m_uvSet.reset();
        m_remarks.addStated(json, draft.material.name);
        readBase(json);
        readTransmission(json, scale);
        readLayers(json);
        readLooks(json);
        noteFeatures(json, draft.material.name);
        return m_uvSet.value_or(0);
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
        for (const auto& use : m_users) {
            const qint64 index = use.first;
            const std::vector<TextureUse>& users = use.second;
            const QJsonObject entry = m_asset.item("images", index);
            ImageFile file = m_asset.fileOf(entry, [&](const QString& name) {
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
                    use.texture->image = image;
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
        for (const auto& [draft, texture] : uses) {
            Material& material = draft->material;
            if (texture == &material.normalTexture || texture == &material.emissiveTexture) {
                m_remarks.notes << cause + ", which changes no reading.";
                if (texture == &material.emissiveTexture)
                    material.emissive = dvec3(0);
                continue;
            }
            const char* form = "%1, so the finish of \"%2\" is guessed.";
            if (texture == &material.colorTexture) {
                material.color = Material().color;
                form = "%1, so \"%2\" is mid grey.";
            } else if (texture == &draft->maskTexture) {
                if (std::ranges::count(uses, &material.colorTexture, &TextureUse::texture) > 0)
                    continue;
                form = "%1, so \"%2\" has none of its holes.";
            } else if (texture == &material.metallicRoughnessTexture || texture == &draft->metalTexture) {
                material.metallic = 0;
            } else if (texture == &draft->reflectanceTexture) {
                draft->reflectance = MaterialDraft().reflectance;
            }
            m_remarks.add({QString(form).arg(cause, material.name), material.name, isMissingFile});
        }
    }

    void readBase(const QJsonObject& json)
    {
        Material& material = m_draft->material;
        const QJsonObject pbr = json[u"pbrMetallicRoughness"].toObject();
        const QJsonObject glossy = extension(json, "KHR_materials_pbrSpecularGlossiness");
        const bool isGlossy = !glossy.isEmpty();
        const dvec4 color =
            clamp(toVector(isGlossy ? glossy[u"diffuseFactor"] : pbr[u"baseColorFactor"], dvec4(1)), 0.0, 1.0);
        material.color = color;
        material.alpha = color.a;
        const QString alphaMode = json[u"alphaMode"].toString();
        material.alphaMode = alphaMode == "MASK"    ? AlphaMode::Mask
                             : alphaMode == "BLEND" ? AlphaMode::Blend
                                                    : AlphaMode::Opaque;
        material.alphaCutoff = json[u"alphaCutoff"].toDouble(0.5);
        readTexture(material.colorTexture, isGlossy ? glossy[u"diffuseTexture"] : pbr[u"baseColorTexture"]);
        if (isGlossy) {
            material.roughness = 1 - fractionOf(glossy[u"glossinessFactor"], 1);
            m_draft->reflectance = colorOf(glossy[u"specularFactor"], 1);
            m_draft->hasGlossinessMap = true;
            readImage(m_draft->reflectanceTexture, glossy[u"specularGlossinessTexture"]);
        } else if (json[u"extensions"][u"KHR_materials_unlit"].isObject()) {
            material.roughness = 1;
        } else {
            material.roughness = fractionOf(pbr[u"roughnessFactor"], 1);
            material.metallic = fractionOf(pbr[u"metallicFactor"], 1);
            readTexture(material.metallicRoughnessTexture, pbr[u"metallicRoughnessTexture"]);
        }

        // The other formats keep these two in images of their own.
        const QJsonValue extras = json[u"extras"][extrasKey];
        m_draft->isMaskInverted = extras[u"isMaskInverted"].toBool();
        readTexture(m_draft->metalTexture, extras[u"metalTexture"]);
        readTexture(m_draft->maskTexture, extras[u"maskTexture"]);
        if (extras[u"maskTexture"].isObject() && pbr.contains(u"baseColorTexture") &&
            m_draft->maskTexture.transform != material.colorTexture.transform)
            m_remarks.add(
                {QString("The mask of \"%1\" is laid as its colour map is, though the file lays them differently.")
                     .arg(material.name),
                 material.name});
    }

    void readTransmission(const QJsonObject& json, double scale)
    {
        Material& material = m_draft->material;
        const QJsonObject transmission = extension(json, "KHR_materials_transmission");
        material.transmission = fractionOf(transmission[u"transmissionFactor"], 0);
        readTexture(material.transmissionTexture, transmission[u"transmissionTexture"]);
        const QJsonObject shade = extension(json, "KHR_materials_diffuse_transmission");
        material.diffuseTransmission = fractionOf(shade[u"diffuseTransmissionFactor"], 0);
        material.diffuseTransmissionColor = colorOf(shade[u"diffuseTransmissionColorFactor"], 1);
        readTexture(material.diffuseTransmissionTexture, shade[u"diffuseTransmissionTexture"]);
        readTexture(material.diffuseTransmissionColorTexture, shade[u"diffuseTransmissionColorTexture"]);

        const QJsonObject volume = extension(json, "KHR_materials_volume");
        const double depths =
            scale * volume[u"thicknessFactor"].toDouble() / volume[u"attenuationDistance"].toDouble(infinity);
        if (!(depths > 0))
            return;
        m_draft->attenuation = pow(colorOf(volume[u"attenuationColor"], 1), dvec3(depths));
        material.diffuseTransmissionColor *= m_draft->attenuation;
        readImage(m_draft->thicknessTexture, volume[u"thicknessTexture"]);
    }

    void readLayers(const QJsonObject& json)
    {
        const QJsonObject sheen = extension(json, "KHR_materials_sheen");
        m_draft->sheen = colorOf(sheen[u"sheenColorFactor"], 0);
        readImage(m_draft->sheenTexture, sheen[u"sheenColorTexture"]);
        m_draft->clearcoat = fractionOf(extension(json, "KHR_materials_clearcoat").value(u"clearcoatFactor"), 0);
        if (m_draft->hasGlossinessMap)
            return;
        const double index = std::clamp(extension(json, "KHR_materials_ior").value(u"ior").toDouble(1.5), 0.0, 1e6);
        const QJsonObject specular = extension(json, "KHR_materials_specular");
        m_draft->reflectance =
            std::pow((index - 1) / (index + 1), 2) * max(toVector(specular[u"specularColorFactor"], dvec3(1)), 0.0);
        m_draft->specularWeight = fractionOf(specular[u"specularFactor"], 1);
        if (largestOf(m_draft->reflectance) > 0.05) // Below that, its texture has too little to take away.
            readImage(m_draft->reflectanceTexture, specular[u"specularColorTexture"]);
    }

    /// What changes no reading.
    void readLooks(const QJsonObject& json)
    {
        Material& material = m_draft->material;
        readTexture(material.normalTexture, json[u"normalTexture"]);
        material.normalScale = std::clamp(json[u"normalTexture"][u"scale"].toDouble(1), -1e3, 1e3);
        const double strength =
            extension(json, "KHR_materials_emissive_strength").value(u"emissiveStrength").toDouble(1);
        const double unit = json[u"extras"][extrasKey][u"emissionUnit"].toDouble(m_emissionUnit);
        material.emissive = clamp(toVector(json[u"emissiveFactor"], dvec3(0)) * strength * unit, 0.0, 1e12);
        if (material.emissive != dvec3(0))
            readTexture(material.emissiveTexture, json[u"emissiveTexture"]);
    }

    void readTexture(Texture& texture, const QJsonValue& reference)
    {
        if (!reference.isObject())
            return;
        const QJsonObject transform = extension(reference.toObject(), "KHR_texture_transform");
        const int uvSet = transform[u"texCoord"].toInt(reference[u"texCoord"].toInt());
        if (uvSet != m_uvSet.value_or(uvSet)) {
            lose({{m_draft, &texture}}, "A texture needs a second set of texture coordinates");
            return;
        }
        m_uvSet = uvSet;
        texture.transform = uvTransformOf(transform);
        readImage(texture, reference);
    }

    /// Enough for a texture of which only the mean is used.
    void readImage(Texture& texture, const QJsonValue& reference)
    {
        const TextureUse use{m_draft, &texture};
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
        if (json.contains(u"sampler")) {
            const QJsonObject sampler = m_asset.item("samplers", json[u"sampler"]);
            texture.wrapU = wrapOf(sampler[u"wrapS"]);
            texture.wrapV = wrapOf(sampler[u"wrapT"]);
        }
        m_users[checkedIndex(image, m_asset.list("images").size(), "images")].push_back(use);
    }

    void noteFeatures(const QJsonObject& json, const QString& material)
    {
        static const QStringList exact{"diffuse_transmission", "emissive_strength", "transmission", "KHR_xmp_json_ld",
                                       "MSFT_lod"};
        static const QStringList near{
            "anisotropy", "clearcoat", "dispersion", "ior",   "iridescence", "pbrSpecularGlossiness",
            "sheen",      "specular",  "unlit",      "volume"};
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
    MaterialDraft* m_draft = nullptr; ///< The one being read.
    std::optional<int> m_uvSet;
    std::map<qint64, std::vector<TextureUse>> m_users; ///< By image.
};

} // namespace

std::map<int, ReadMaterial> readMaterials(const Asset& asset, const std::map<int, double>& scales, ModelSource& source,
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
    std::map<int, MaterialDraft> drafts;
    for (const auto& use : scales) {
        const int index = use.first;
        if (index == -1)
            continue;
        const QJsonObject json = asset.item("materials", index);
        drafts[index].material.name = names[index];
        materials[index].uvSet =
            within(QString("materials[%1]").arg(index), [&] { return reader.read(json, use.second, drafts[index]); });
    }
    reader.decodeImages(progress);
    MaterialFolder folder;
    for (const auto& [index, draft] : drafts) {
        progress.report(1);
        materials[index].material = std::make_shared<const Material>(folder.folded(draft));
    }
    return materials;
}

} // namespace lampwright::gltf
