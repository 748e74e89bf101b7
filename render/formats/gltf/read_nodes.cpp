#include "render/formats/files.h"
#include "render/formats/gltf/read.h"
#include "render/scene/limits.h"

#include <QRegularExpression>

#include <glm/ext.hpp>

namespace lampwright::gltf {
namespace {

dmat4 composed(const dvec3& translation, const dvec4& rotation, const dvec3& size)
{
    const glm::dquat turn = normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
    return scale(translate(dmat4(1), translation) * mat4_cast(turn), size);
}

dmat4 localTransform(const QJsonObject& node)
{
    if (!node.contains(u"matrix"))
        return composed(toVector(node[u"translation"], dvec3(0)), toVector(node[u"rotation"], dvec4(0, 0, 0, 1)),
                        toVector(node[u"scale"], dvec3(1)));
    const QJsonArray numbers = node[u"matrix"].toArray();
    dmat4 matrix(1);
    for (int column = 0; column < 4; ++column)
        for (int row = 0; row < 3; ++row)
            matrix[column][row] = numbers[4 * column + row].toDouble();
    return matrix;
}

void checkTransformKeys(const QJsonObject& node)
{
    for (const auto& [key, count] : {std::pair(u"matrix", 16), {u"translation", 3}, {u"rotation", 4}, {u"scale", 3}}) {
        const QJsonArray numbers = node[key].toArray();
        if (node.contains(key) &&
            (numbers.size() != count ||
             !std::all_of(numbers.begin(), numbers.end(), [](const QJsonValue& number) { return number.isDouble(); })))
            throw Error(QString("\"%1\" must be a list of %2 numbers").arg(key).arg(count));
    }
}

/// Each node's parent, or -1. Throws where the nodes are not a forest.
std::vector<qsizetype> parentsOf(const QJsonArray& nodes)
{
    std::vector<qsizetype> parents(nodes.size(), -1);
    for (qsizetype i = 0; i < nodes.size(); ++i) {
        for (const QJsonValue index : nodes[i][u"children"].toArray()) {
            const qsizetype child = checkedIndex(index, nodes.size(), "nodes");
            if (std::exchange(parents[child], i) >= 0)
                throw Error(QString("nodes[%1] is a child twice over, in a cycle or of two parents").arg(child));
        }
    }
    std::vector<qsizetype> reachedFrom(nodes.size(), -1);
    for (qsizetype start = 0; start < nodes.size(); ++start) {
        qsizetype at = start;
        for (; at >= 0 && reachedFrom[at] < 0; at = parents[at])
            reachedFrom[at] = start;
        if (at >= 0 && reachedFrom[at] == start)
            throw Error(QString("nodes[%1] is its own ancestor, in a cycle").arg(at));
    }
    return parents;
}

/// Game engines know a model's coarser versions and its collision shapes by their names: "Chair_LOD1" beside
/// "Chair_LOD0", and "UCX_Chair".
class Understudies {
public:
    explicit Understudies(const QJsonArray& nodes)
    {
        for (const QJsonValue node : nodes)
            if (const auto level = levelOf(node[u"name"].toString()); level.captured(2) == "0")
                m_stems << level.captured(1);
    }

    /// The note on leaving out a node of this name, if it is one.
    const char* noteOn(const QString& name) const
    {
        if (name.startsWith("UCX_") || name.startsWith("UBX_") || name.startsWith("USP_") || name.startsWith("UCP_"))
            return "Its collision shapes are left out.";
        const QRegularExpressionMatch level = m_stems.isEmpty() ? QRegularExpressionMatch() : levelOf(name);
        return level.hasMatch() && level.captured(2) != "0" && m_stems.contains(level.captured(1)) ? levelsNote
                                                                                                   : nullptr;
    }

private:
    static QRegularExpressionMatch levelOf(const QString& name)
    {
        static const QRegularExpression form(R"(^(.*[_ .-]|)LOD_?(\d)(\.\d+)?$)",
                                             QRegularExpression::CaseInsensitiveOption);
        return form.match(name);
    }

    QSet<QString> m_stems;
};

} // namespace

std::vector<PlacedNode> placedNodes(const Asset& asset, const QJsonObject& scene, QStringList& notes)
{
    const QJsonArray nodes = asset.list("nodes");
    checkLimit(nodes.size(), limits::parts, "nodes");
    const std::vector<qsizetype> parents = parentsOf(nodes);
    struct Waiting {
        qsizetype index;
        dmat4 parentTransform{1};
        bool isParentVisible = true;
    };
    std::vector<Waiting> waiting;
    const auto await = [&](const QJsonArray& indices, const PlacedNode& parent) {
        for (qsizetype i = indices.size(); i-- > 0;)
            waiting.push_back({checkedIndex(indices[i], nodes.size(), "nodes"), parent.transform, parent.isVisible});
    };
    await(scene[u"nodes"].toArray(), {});
    if (asset.list("scenes").isEmpty())
        for (qsizetype i = nodes.size(); i-- > 0;)
            if (parents[i] < 0)
                waiting.push_back({i});

    const Understudies understudies(nodes);
    std::vector<PlacedNode> placed;
    std::vector<bool> isSeen(nodes.size());
    while (!waiting.empty()) {
        const Waiting next = waiting.back();
        waiting.pop_back();
        const QJsonObject node = nodes[next.index].toObject();
        if (isSeen[next.index])
            continue;
        isSeen[next.index] = true;
        if (const char* note = understudies.noteOn(node[u"name"].toString())) {
            notes << note;
            continue;
        }
        within(QString("nodes[%1]").arg(next.index), [&] { checkTransformKeys(node); });
        const bool isVisible =
            next.isParentVisible && extension(node, "KHR_node_visibility").value(u"visible").toBool(true);
        placed.push_back({node, next.parentTransform * localTransform(node), next.index, isVisible});
        await(node[u"children"].toArray(), placed.back());
    }
    return placed;
}

std::vector<dmat4> instancesOf(const Asset& asset, const PlacedNode& node)
{
    const QJsonObject attributes = extension(node.json, "EXT_mesh_gpu_instancing").value(u"attributes").toObject();
    const auto moves =
        attributes.contains(u"TRANSLATION") ? asset.vectors<3>(attributes[u"TRANSLATION"]) : std::vector<vec3>();
    const auto turns =
        attributes.contains(u"ROTATION") ? asset.vectors<4>(attributes[u"ROTATION"]) : std::vector<vec4>();
    const auto sizes = attributes.contains(u"SCALE") ? asset.vectors<3>(attributes[u"SCALE"]) : std::vector<vec3>();
    const size_t count = std::max({moves.size(), turns.size(), sizes.size(), size_t(1)});
    checkLimit(static_cast<qint64>(count), limits::parts, "instances");
    std::vector<dmat4> transforms;
    transforms.reserve(count);
    for (size_t i = 0; i < count; ++i)
        transforms.push_back(node.transform * composed(i < moves.size() ? moves[i] : vec3(0),
                                                       i < turns.size() ? turns[i] : vec4(0, 0, 0, 1),
                                                       i < sizes.size() ? sizes[i] : vec3(1)));
    return transforms;
}

Aim aimOfNode(const dmat4& transform)
{
    const dvec3 direction = -transform[2];
    return std::isnormal(length(direction)) ? aimOf(direction, dvec3(transform[0])) : Aim();
}

} // namespace lampwright::gltf
