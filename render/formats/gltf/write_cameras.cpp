#include "render/formats/gltf/write.h"
#include "render/scene/shots.h"
#include "render/scene/surfaces.h"

namespace lampwright::gltf {
namespace {

/// Without `aspect`, a viewer fits the camera to its window.
QJsonObject cameraNode(Builder& builder, const QString& name, const Camera& camera, const std::optional<double>& aspect,
                       const Box& bounds)
{
    const Projection projection(camera, {16, 9});
    const double distance = length(camera.target - camera.position);
    const double far = 10 * (distance + length(bounds.centre() - camera.position) + bounds.radius());
    QJsonObject lens{{"znear", std::min(distance / 100, 0.1)}, {"zfar", far}};
    if (camera.orthographic) {
        lens[u"xmag"] = projection.halfExtent.x;
        lens[u"ymag"] = projection.halfExtent.y;
    } else {
        lens[u"yfov"] = glm::radians(camera.fov);
    }
    if (aspect)
        lens[u"aspectRatio"] = *aspect;
    const QString type = camera.orthographic ? "orthographic" : "perspective";
    QJsonObject node = aimedNode(camera.position, projection.aim);
    node[u"name"] = name;
    node[u"camera"] = builder.add("cameras", {{"name", name}, {"type", type}, {type, lens}});
    return node;
}

} // namespace

void writeCameras(Builder& builder, const Scene& scene, const QJsonArray& exact)
{
    const Box bounds = boundsOf(partsOf(surfacesOf(scene)));
    // Shots come first, since most viewers open on a file's first camera.
    for (qsizetype i = 0; i < exact.size(); ++i) {
        const NamedCamera& camera = scene.cameras[i];
        QJsonObject node = cameraNode(builder, camera.name, cameraOf(camera), aspectOf(camera), bounds);
        node[u"extras"] = QJsonObject{{extrasKey, QJsonObject{{"camera", exact[i]}}}};
        builder.addRoot(node);
    }
    builder.addRoot(cameraNode(builder, workingViewNameOf(scene), scene.camera, {}, bounds));
}

} // namespace lampwright::gltf
