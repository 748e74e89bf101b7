#include "render/translator/fbx/parts.h"

#include <glm/ext.hpp>

namespace lampwright::fbx {
namespace {

/// `order` is FBX's number for the order in which the axes take their turns.
dmat4 eulerTurn(const dvec3& degrees, double order = 0)
{
    constexpr std::array orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    dmat4 turn(1);
    for (const char letter : std::string_view(orders[order > 0 && order < 6 ? static_cast<size_t>(order) : 0]))
        turn = rotate(dmat4(1), glm::radians(degrees[letter - 'x']), dmat3(1)[letter - 'x']) * turn;
    return turn;
}

dmat4 turnOf(const Entity& node)
{
    const dvec3 degrees = node.vector("Lcl Rotation");
    if (node.number("RotationActive", 1) == 0 || node.number("RotationSpaceForLimitOnly", 0) != 0)
        return eulerTurn(degrees);
    return eulerTurn(node.vector("PreRotation")) * eulerTurn(degrees, node.number("RotationOrder", 0)) *
           transpose(eulerTurn(node.vector("PostRotation")));
}

} // namespace

Pose poseOf(const Entity& node, const Pose& parent)
{
    const dmat4 turn = turnOf(node);
    const dvec3 size = node.vector("Lcl Scaling", dvec3(1));
    const dvec3 turnPivot = node.vector("RotationPivot");
    const dvec3 sizePivot = node.vector("ScalingPivot");
    const dvec3 shift = node.vector("Lcl Translation") + node.vector("RotationOffset") + turnPivot +
                        dmat3(turn) * (node.vector("ScalingOffset") + sizePivot - size * sizePivot - turnPivot);

    // A parent's scale may act along its own axes (1), along the child's (0), or not on the child's size at all (2).
    const double inheritance = node.number("InheritType", 1);
    Pose pose;
    if (inheritance == 0 || inheritance == 2) {
        pose.unscaled = glm::translate(parent.unscaled, parent.scale * shift) * turn;
        pose.inheritedScale = inheritance == 0 ? parent.scale : parent.inheritedScale;
    } else {
        pose.unscaled = glm::translate(parent.world, shift) * turn;
    }
    pose.scale = pose.inheritedScale * size;
    pose.world = scale(pose.unscaled, pose.scale);
    return pose;
}

dmat4 geometricTransformOf(const Entity& node)
{
    return scale(glm::translate(dmat4(1), node.vector("GeometricTranslation")) *
                     eulerTurn(node.vector("GeometricRotation")),
                 node.vector("GeometricScaling", dvec3(1)));
}

} // namespace lampwright::fbx
