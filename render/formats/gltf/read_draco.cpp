#include "render/formats/files.h"
#include "render/formats/gltf/read.h"
#include "render/scene/limits.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace lampwright::gltf {
namespace {

template <int N>
std::vector<glm::vec<N, float>> dracoAttribute(const Asset& asset, const draco::Mesh& mesh, const QJsonValue& id,
                                               bool isColor = false)
{
    if (id.isUndefined())
        return {};
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id.toInt(-1));
    if (!attribute)
        throw Error(QString("its Draco data has no attribute %1").arg(id.toDouble()));
    asset.spend(qint64(4) * N * mesh.num_points());
    std::vector<glm::vec<N, float>> values(mesh.num_points(), glm::vec<N, float>(1));
    const auto width = static_cast<std::int8_t>(std::min<int>(N, attribute->num_components()));
    // Whole-number colours are fractions, whether or not the encoder marked them so.
    const bool isUnmarked = isColor && !attribute->normalized() && attribute->data_type() != draco::DT_FLOAT32;
    const float scale = !isUnmarked ? 1 : attribute->data_type() == draco::DT_UINT8 ? 1 / 255.0F : 1 / 65535.0F;
    for (std::uint32_t i = 0; i < values.size(); ++i) {
        const draco::AttributeValueIndex index = attribute->mapped_index(draco::PointIndex(i));
        if (index.value() >= attribute->size() || !attribute->ConvertValue(index, width, &values[i][0]))
            throw Error("its Draco data is damaged");
        for (int k = 0; k < width; ++k)
            values[i][k] *= scale;
    }
    return values;
}

/// The decoder allocates for whatever counts its data starts with, so they are held to the limit first.
void checkStatedCounts(draco::DecoderBuffer buffer)
{
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok())
        return;
    const int version = 10 * header.version_major + header.version_minor;
    if (draco::GeometryMetadata skipped; version >= 13 && (header.flags & METADATA_FLAG_MASK))
        draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &skipped);
    const bool isEdgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
    buffer.Advance(isEdgebreaker ? 1 : 0);
    for (int i = 0; i < (isEdgebreaker && version < 22 ? 3 : 2); ++i) {
        std::uint32_t count = 0;
        if (version < (isEdgebreaker ? 20 : 22) ? buffer.Decode(&count) : draco::DecodeVarint(&count, &buffer))
            checkLimit(count, limits::triangles, "compressed triangles or vertices");
    }
}

} // namespace

StoredMesh decodeDraco(const Asset& asset, const QJsonObject& draco, const QString& uvAttribute, const Pose& pose)
{
    const QByteArrayView packed = asset.view(draco[u"bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    checkStatedCounts(buffer);
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        throw Error(QString("its Draco data is damaged: ") + decoded.status().error_msg());
    const draco::Mesh& source = *decoded.value();
    const QJsonValue ids = draco[u"attributes"];
    Mesh mesh{dracoAttribute<3>(asset, source, ids[u"POSITION"]), dracoAttribute<3>(asset, source, ids[u"NORMAL"]),
              dracoAttribute<2>(asset, source, ids[uvAttribute]),
              dracoAttribute<4>(asset, source, ids[u"COLOR_0"], true)};
    asset.spend(qint64(sizeof(glm::uvec3)) * source.num_faces());
    mesh.triangles.reserve(source.num_faces());
    for (draco::FaceIndex i(0); i < source.num_faces(); ++i) {
        const draco::Mesh::Face& face = source.face(i);
        mesh.triangles.emplace_back(face[0].value(), face[1].value(), face[2].value());
    }
    StoredMesh stored{std::move(mesh)};
    for (const QString& name : skinAttributes(ids.toObject(), pose))
        stored.skin[name] = dracoAttribute<4>(asset, source, ids[name]);
    return stored;
}

} // namespace lampwright::gltf
