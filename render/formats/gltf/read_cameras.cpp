#include "render/formats/gltf/read.h"
#include "render/formats/project.h"
#include "render/scene/limits.h"
#include "render/scene/names.h"
#include "render/scene/shots.h"
#include "render/scene/validation.h"

#include <QJsonDocument>

namespace lampwright::gltf {
namespace {

/// Its target is as deep as the middle of `bounds`. Nothing for one that is absurdly far away.
std::optional<Camera> viewOfNode(const PlacedNode& node, const QJsonObject& json, const Box& bounds)
{
    const Aim aim = aimOfNode(node.transform);
    Camera camera{.position = node.transform[3]};
    const double distance =
        std::max({dot(bounds.centre() - camera.position, aim.direction), bounds.radius() / 2, 0.01});
    camera.target = camera.position + distance * aim.direction;
    const bool isLevel = std::abs(aim.across.y) < 1e-5 && aim.up.y > 1e-3;
    if (!isLevel)
        camera.up = aim.up;
    camera.orthographic = json[u"type"] == "orthographic";
    const double fov = camera.orthographic
                           ? 2 * std::atan(std::abs(json[u"orthographic"][u"ymag"].toDouble()) / distance)
                           : json[u"perspective"][u"yfov"].toDouble();
    if (fov > 0)
        camera.fov = std::min(fov < pi ? glm::degrees(fov) : fov, 179.0); // Some exporters write degrees.
    return length(camera.position) + distance < 1e9 ? std::optional(camera) : std::nullopt;
}

bool isSamePlace(const dvec3& a, const dvec3& b)
{
    return distance(a, b) <= 1e-5 * std::max(1.0, length(a));
}

/// What one of our own exports left on the node, with whatever another tool has done to the node since.
std::optional<NamedCamera> exactCamera(const QJsonObject& stated, const Camera& view, const ModelSource& source,
                                       QStringList& notes)
{
    const QJsonObject project{{"format", "lampwright"}, {"version", projectVersion}, {"cameras", QJsonArray{stated}}};
    NamedCamera exact;
    try {
        exact = parseProject(QJsonDocument(project).toJson(QJsonDocument::Compact), source.path()).scene.cameras.at(0);
    } catch (const Error& error) {
        notes << QString("A camera's settings in its extras cannot be read (%1).").arg(error.message());
        return {};
    }
    const Aim was = aimOf(exact);
    const Aim now = Projection(view, dvec2(1)).aim;
    if (!isSamePlace(exact.position, view.position) || distance(was.direction, now.direction) > 1e-4 ||
        distance(was.up, now.up) > 1e-4) {
        Camera moved = view;
        moved.target = view.position + distance(exact.position, exact.target) * now.direction;
        setPose(exact, moved);
    }
    if (std::abs(std::min(cameraOf(exact).fov, 179.0) / view.fov - 1) > 1e-5)
        exact.focalLength = exact.sensor.y / (2 * std::tan(glm::radians(view.fov / 2)));
    return exact;
}

NamedCamera foreignCamera(const PlacedNode& node, const QJsonObject& json, const Camera& view)
{
    const double aspect = json[u"perspective"][u"aspectRatio"].toDouble();
    NamedCamera camera = aspect > 0 ? namedCameraOf(view, aspect) : namedCameraOf(view);
    for (const QJsonValue& name : {json[u"name"], node.json[u"name"]})
        if (const QString readable = readableName(name); !readable.isEmpty())
            camera.name = readable;
    return camera;
}

} // namespace

void readCameras(const Asset& asset, const std::vector<PlacedNode>& nodes, const ModelSource& source, ModelFile& file)
{
    std::optional<Box> bounds;
    UniqueNames names;
    for (const PlacedNode& node : nodes) {
        if (!node.json.contains(u"camera"))
            continue;
        if (std::ssize(file.cameras) == limits::cameras) {
            file.notes << QString("Only the first %1 of its cameras are used.").arg(limits::cameras);
            return;
        }
        if (!bounds)
            bounds = boundsOf(file.model->parts);
        const QJsonObject json = asset.item("cameras", node.json[u"camera"]);
        const std::optional<Camera> view = viewOfNode(node, json, *bounds);
        if (!view) {
            file.notes << "Its camera is too far away to use.";
            continue;
        }
        if (!file.camera)
            file.camera = view;
        const QJsonObject stated = node.json[u"extras"][extrasKey][u"camera"].toObject();
        if (stated.isEmpty() && file.extras && isSamePlace(file.extras->camera.position, view->position))
            continue; // Our own working view.
        if (view->orthographic) {
            file.notes << "An orthographic camera has no lens, and so does not become a named camera.";
            continue;
        }
        std::optional<NamedCamera> camera =
            stated.isEmpty() ? std::nullopt : exactCamera(stated, *view, source, file.notes);
        if (!camera || problemWith(Scene{.cameras = {*camera}}))
            camera = foreignCamera(node, json, *view);
        camera->name = names.take(camera->name);
        if (!problemWith(Scene{.cameras = {*camera}}))
            file.cameras.push_back(*std::move(camera));
    }
}

} // namespace lampwright::gltf
