#include "render/formats/gltf/write.h"
#include "render/formats/rig/portable_light.h"
#include "render/formats/skies/rgbe.h"
#include "render/scene/shots.h"

namespace lampwright::gltf {
namespace {

QJsonObject portablePlace(const QString& name, const dvec3& position, const Aim& aim)
{
    return {{"name", name},
            {"position", toJson(position)},
            {"direction", toJson(aim.direction)},
            {"across", toJson(aim.across)}};
}

QJsonArray portableLights(Builder& builder, const Scene& scene)
{
    static const QStringList forms{"distant", "dome", "sphere", "rectangle", "disc", "tube"};
    std::map<std::shared_ptr<const void>, int> views;
    const auto viewOf = [&](const std::shared_ptr<const void>& source, const std::function<Picture()>& draw) {
        const auto [view, isNew] = views.try_emplace(source);
        if (isNew)
            view->second = builder.addView(encodeRgbe(draw()));
        return view->second;
    };
    QJsonArray lights;
    for (const PortableLight& light : portableLightsOf(scene)) {
        QJsonObject json = portablePlace(light.name, light.position, light.aim);
        json[u"form"] = forms[static_cast<int>(light.form)];
        json[u"size"] = toJson(light.size);
        json[u"color"] = toJson(light.color);
        json[u"strength"] = light.strength;
        json[u"on"] = light.isOn;
        json[u"visible"] = light.isVisible;
        json[u"shadows"] = light.castsShadows;
        json[u"reach"] = light.reach;
        if (light.range)
            json[u"range"] = *light.range;
        if (light.softEdge)
            json[u"softEdge"] = *light.softEdge;
        if (light.pattern)
            json[u"pattern"] = viewOf(light.pattern, [&] { return patternImageOf(light); });
        if (light.image)
            json[u"image"] = viewOf(light.image, [&] { return *light.image; });
        lights << json;
    }
    return lights;
}

QJsonObject portableCamera(const NamedCamera& camera)
{
    QJsonObject json = portablePlace(camera.name, camera.position, aimOf(camera));
    json[u"focalLength"] = camera.focalLength;
    json[u"sensor"] = toJson(camera.sensor);
    json[u"fNumber"] = camera.fNumber;
    if (camera.focus)
        json[u"focus"] = *camera.focus;
    return json;
}

} // namespace

QJsonObject portableRig(Builder& builder, const Scene& scene, const ExportOptions& options)
{
    const std::vector<NamedCamera> shots = portableCamerasOf(scene);
    QJsonArray cameras;
    for (const NamedCamera& camera : shots)
        cameras << portableCamera(camera);
    QJsonObject rig{{"lights", portableLights(builder, scene)}, {"cameras", cameras}};
    if (const std::optional<double> exposure = exposureOf(shots.front()); exposure || options.meteredExposure)
        rig[u"gain"] = exposureFactor(exposure.value_or(options.meteredExposure.value_or(0)));
    return rig;
}

} // namespace lampwright::gltf
