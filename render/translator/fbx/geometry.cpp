#include "render/translator/fbx/parts.h"
#include "render/translator/skinning.h"

#include <glm/ext.hpp>

namespace lampwright::fbx {
namespace {

/// `stride` numbers make one vector.
template <typename Vector>
std::vector<Vector> vectorsOf(const Record& record, size_t stride = Vector::length())
{
    const std::vector<double> numbers = record.numbers();
    std::vector<Vector> vectors(numbers.size() / stride);
    for (size_t i = 0; i < vectors.size(); ++i)
        for (int k = 0; k < Vector::length(); ++k)
            vectors[i][k] = static_cast<typename Vector::value_type>(numbers[i * stride + k]);
    return vectors;
}

/// Says which of a layer's values each corner has.
class Layer {
public:
    Layer(const Record& layer, QByteArrayView indexName)
    {
        const QByteArrayView mapping = layer["MappingInformationType"].value().text;
        m_mapping = !layer                                                        ? Mapping::None
                    : mapping == "ByPolygonVertex"                                ? Mapping::Corner
                    : mapping == "ByPolygon"                                      ? Mapping::Face
                    : mapping.startsWith("ByVert") || mapping == "ByControlPoint" ? Mapping::Position
                    : mapping == "AllSame"                                        ? Mapping::Same
                                                                                  : Mapping::None;
        if (layer["ReferenceInformationType"].value().text != "Direct" || !indexName.endsWith("Index"))
            m_indices = layer[indexName].integers();
    }

    /// -1 for none.
    int at(size_t face, size_t corner, int position) const
    {
        if (m_mapping == Mapping::None)
            return -1;
        const size_t place = m_mapping == Mapping::Corner     ? corner
                             : m_mapping == Mapping::Face     ? face
                             : m_mapping == Mapping::Position ? static_cast<size_t>(position)
                                                              : 0;
        return m_indices.empty() ? static_cast<int>(place) : place < m_indices.size() ? m_indices[place] : -1;
    }

private:
    enum class Mapping { None, Same, Face, Corner, Position };

    Mapping m_mapping;
    std::vector<int> m_indices;
};

const Record& uvLayerOf(const Record& geometry, QByteArrayView name)
{
    for (const Record& layer : geometry.children)
        if (layer.name == "LayerElementUV" && layer["Name"].value().text == name)
            return layer;
    return geometry["LayerElementUV"];
}

void addShape(const Entity& shape, double weight, std::vector<dvec3>& positions)
{
    const std::vector<int> indices = (*shape.record)["Indexes"].integers();
    const std::vector<dvec3> offsets = vectorsOf<dvec3>((*shape.record)["Vertices"]);
    for (size_t i = 0; i < std::min(indices.size(), offsets.size()); ++i)
        if (indices[i] >= 0 && indices[i] < std::ssize(positions))
            positions[indices[i]] += weight * offsets[i];
}

/// A channel runs through its shapes in turn, each of which is reached at its own percentage.
void addChannel(const Entity& channel, std::vector<dvec3>& positions)
{
    const double percent = channel.own("DeformPercent") ? channel.number("DeformPercent", 0)
                                                        : (*channel.record)["DeformPercent"].value().number;
    const std::vector<const Entity*> shapes = channel.sourcesOf("Geometry");
    if (percent == 0 || shapes.empty())
        return;
    std::vector<double> stops = (*channel.record)["FullWeights"].numbers();
    if (stops.size() != shapes.size())
        stops.assign(shapes.size(), 100);
    size_t next = 0;
    while (next + 1 < shapes.size() && stops[next] < percent)
        ++next;
    const double from = next > 0 ? stops[next - 1] : 0;
    const double share = stops[next] != from ? (percent - from) / (stops[next] - from) : 1;
    addShape(*shapes[next], share, positions);
    if (next > 0)
        addShape(*shapes[next - 1], 1 - share, positions);
}

} // namespace

Geometry geometryOf(const Entity& geometry, QByteArrayView uvSet)
{
    const Record& record = *geometry.record;
    const Record& normalLayer = record["LayerElementNormal"];
    const Record& uvLayer = uvLayerOf(record, uvSet);
    const Record& colorLayer = record["LayerElementColor"];
    Geometry result{{vectorsOf<dvec3>(record["Vertices"]), vectorsOf<vec3>(normalLayer["Normals"]),
                     vectorsOf<vec2>(uvLayer["UV"]), vectorsOf<vec3>(colorLayer["Colors"], 4)}};
    for (vec3& color : result.vertices.colors)
        color = fromSrgb(color);
    for (const Entity* deformer : geometry.sourcesOf("Deformer"))
        if (deformer->type() == "BlendShape")
            for (const Entity* channel : deformer->sourcesOf("Deformer"))
                addChannel(*channel, result.vertices.positions);

    const Layer normals(normalLayer, "NormalsIndex");
    const Layer uvs(uvLayer, "UVIndex");
    const Layer colors(colorLayer, "ColorIndex");
    const Layer materials(record["LayerElementMaterial"], "Materials");
    const std::vector<int> holes = record["LayerElementHole"]["Hole"].integers();
    result.namesMaterials = static_cast<bool>(record["LayerElementMaterial"]);

    const std::vector<int> indices = record["PolygonVertexIndex"].integers();
    Faces& faces = result.faces;
    faces.corners.reserve(indices.size());
    for (size_t corner = 0, face = 0; corner < indices.size(); ++corner) {
        const int position = indices[corner] < 0 ? ~indices[corner] : indices[corner]; // Inverted for a face's last.
        const bool isHole = face < holes.size() && holes[face] != 0;
        if (!isHole)
            faces.corners.push_back({position, normals.at(face, corner, position), uvs.at(face, corner, position),
                                     colors.at(face, corner, position)});
        if (indices[corner] >= 0 && corner + 1 < indices.size())
            continue;
        if (!isHole)
            faces.close(std::max(materials.at(face, corner, position), 0));
        ++face;
    }
    return result;
}

void applySkin(const Entity& skin, const std::map<const Entity*, Pose>& poses, const dmat4& nodeToWorld,
               const dmat4& geometric, Geometry& geometry)
{
    SkinBlend blend(geometry.vertices.positions.size(), nodeToWorld * geometric);
    for (const Entity* cluster : skin.sourcesOf("Deformer")) {
        const std::vector<const Entity*> bones = cluster->sourcesOf("Model");
        const std::vector<double> nodeToBone = (*cluster->record)["Transform"].numbers();
        if (bones.empty() || !poses.contains(bones[0]) || nodeToBone.size() != 16)
            continue;
        const dmat4 transform = poses.at(bones[0]).world * glm::make_mat4(nodeToBone.data()) * geometric;
        const std::vector<int> indices = (*cluster->record)["Indexes"].integers();
        const std::vector<double> weights = (*cluster->record)["Weights"].numbers();
        for (size_t i = 0; i < std::min(indices.size(), weights.size()); ++i)
            blend.add(indices[i], transform, weights[i]);
    }
    bend(blend, geometry.vertices, geometry.faces);
}

} // namespace lampwright::fbx
