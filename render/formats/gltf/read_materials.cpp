#include "render/formats/files.h"
#include "render/formats/gltf/read.h"
#include "render/formats/models/texture_image.h"
#include "render/scene/color.h"
#include "render/scene/limits.h"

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

/// Reads the materials first, and then all their images at once.
class MaterialReader {
public:
    MaterialReader(const Asset& asset, ModelSource& source, QStringList& notes)
        : m_asset(asset), m_source(source), m_notes(notes)
    {
    }

    ReadMaterial read(const QJsonObject& json)
    {
        const auto shared = std::make_shared<Material>();
        Material& material = *shared;
        m_uvSet.reset();
        const QJsonObject pbr = json[u"pbrMetallicRoughness"].toObject();
        const QJsonObject glossy = extension(json, "KHR_materials_pbrSpecularGlossiness");
        const bool isGlossy = !glossy.isEmpty();
        const dvec4 color =
            clamp(toVector(isGlossy ? glossy[u"diffuseFactor"] : pbr[u"baseColorFactor"], dvec4(1)), 0.0, 1.0);
        material.color = color;
        material.alpha = color.a;
        readTexture(material.colorTexture, isGlossy ? glossy[u"diffuseTexture"] : pbr[u"baseColorTexture"]);
        if (isGlossy) {
            material.roughness =
                glossy.contains(u"specularGlossinessTexture") ? 0.5 : 1 - fractionOf(glossy[u"glossinessFactor"], 1);
        } else if (json[u"extensions"][u"KHR_materials_unlit"].isObject()) {
            material.roughness = 1;
        } else {
            material.roughness = fractionOf(pbr[u"roughnessFactor"], 1);
            material.metallic = fractionOf(pbr[u"metallicFactor"], 1);
            readTexture(material.metallicRoughnessTexture, pbr[u"metallicRoughnessTexture"]);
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
        readTexture(material.normalTexture, json[u"normalTexture"]);
        material.normalScale = std::clamp(json[u"normalTexture"][u"scale"].toDouble(1), -1e3, 1e3);

        const double strength =
            extension(json, "KHR_materials_emissive_strength").value(u"emissiveStrength").toDouble(1);
        material.emissive = clamp(toVector(json[u"emissiveFactor"], dvec3(0)) * strength * lumensPerWatt, 0.0, 1e12);
        if (material.emissive != dvec3(0))
            readTexture(material.emissiveTexture, json[u"emissiveTexture"]);
        const QJsonObject transmission = extension(json, "KHR_materials_transmission");
        material.transmission = fractionOf(transmission[u"transmissionFactor"], 0);
        readTexture(material.transmissionTexture, transmission[u"transmissionTexture"]);
        const QJsonObject shade = extension(json, "KHR_materials_diffuse_transmission");
        material.diffuseTransmission = fractionOf(shade[u"diffuseTransmissionFactor"], 0);
        material.diffuseTransmissionColor =
            clamp(toVector(shade[u"diffuseTransmissionColorFactor"], dvec3(1)), 0.0, 1.0);
        readTexture(material.diffuseTransmissionTexture, shade[u"diffuseTransmissionTexture"]);
        readTexture(material.diffuseTransmissionColorTexture, shade[u"diffuseTransmissionColorTexture"]);
        noteFeatures(json);
        return {shared, m_uvSet.value_or(0)};
    }

    void decodeImages(const Progress& progress)
    {
        struct Job {
            ImageFile file;
            const std::vector<Texture*>* users;
            QString problem;
        };
        std::vector<Job> jobs;
        qint64 pixels = 0;
        for (const auto& [index, users] : m_users) {
            ImageFile file = m_asset.fileOf(m_asset.item("images", index),
                                            [&](const QString& name) { return m_source.imageFile(name); });
            if (file.bytes.isEmpty())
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
                for (Texture* texture : *jobs[i].users)
                    texture->image = image;
            } catch (const Error& error) {
                jobs[i].problem = error.message();
            }
            progress.report((done += 1) / static_cast<double>(jobs.size()));
        });
        for (const Job& job : jobs)
            if (!job.problem.isEmpty())
                m_source.warn(QString("the texture \"%1\" is left out, since %2").arg(job.file.name, job.problem));
    }

private:
    void readTexture(Texture& texture, const QJsonValue& reference)
    {
        if (!reference.isObject())
            return;
        const QJsonObject json = m_asset.item("textures", reference[u"index"]);
        const QJsonValue image =
            json.contains(u"source") ? json[u"source"] : extension(json, "EXT_texture_webp").value(u"source");
        if (image.isUndefined()) {
            const QStringList forms = json[u"extensions"].toObject().keys();
            m_notes << QString("Textures that come only as %1 are left out.").arg(forms.value(0, "an empty entry"));
            return;
        }
        const QJsonObject transform = extension(reference.toObject(), "KHR_texture_transform");
        const int uvSet = transform[u"texCoord"].toInt(reference[u"texCoord"].toInt());
        if (uvSet != m_uvSet.value_or(uvSet)) {
            m_notes << "Textures on a material's second set of texture coordinates are left out.";
            return;
        }
        m_uvSet = uvSet;
        texture.transform = uvTransformOf(transform);
        if (json.contains(u"sampler")) {
            const QJsonObject sampler = m_asset.item("samplers", json[u"sampler"]);
            texture.wrapU = wrapOf(sampler[u"wrapS"]);
            texture.wrapV = wrapOf(sampler[u"wrapT"]);
        }
        m_users[checkedIndex(image, m_asset.list("images").size(), "images")].push_back(&texture);
    }

    void noteFeatures(const QJsonObject& json)
    {
        static const QStringList exact{"KHR_materials_diffuse_transmission", "KHR_materials_emissive_strength",
                                       "KHR_materials_transmission"};
        for (const QString& name : json[u"extensions"].toObject().keys()) {
            const QJsonObject feature = json[u"extensions"][name].toObject();
            const bool isPlainSpecular =
                name == "KHR_materials_specular" && feature.size() <= feature.contains(u"specularFactor");
            if (!exact.contains(name) && !isPlainSpecular)
                m_notes << name + " is approximated by the plain metallic-roughness material.";
        }
        if (json.contains(u"occlusionTexture"))
            m_notes << "Baked occlusion is left out, since shadows are computed.";
    }

    const Asset& m_asset;
    ModelSource& m_source;
    QStringList& m_notes;
    std::optional<int> m_uvSet;
    std::map<qint64, std::vector<Texture*>> m_users; ///< By image.
};

} // namespace

std::map<int, ReadMaterial> readMaterials(const Asset& asset, const std::vector<int>& indices, ModelSource& source,
                                          QStringList& notes, const Progress& progress)
{
    MaterialReader reader(asset, source, notes);
    // glTF's default is white metal, which is black without a sky to mirror. Modelling tools show grey.
    std::map<int, ReadMaterial> materials{{-1, {std::make_shared<const Material>()}}};
    for (const int index : indices) {
        if (materials.contains(index))
            continue;
        const QJsonObject json = asset.item("materials", index);
        materials[index] = within(QString("materials[%1]").arg(index), [&] { return reader.read(json); });
    }
    reader.decodeImages(progress);
    return materials;
}

} // namespace lampwright::gltf
