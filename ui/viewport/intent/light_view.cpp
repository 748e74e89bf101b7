#include "ui/viewport/intent/light_view.h"

#include "render/design/aiming.h"
#include "render/lights/traits.h"
#include "render/scene/rounding.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/symbols.h"

namespace lampwright {

Camera cameraOfLight(const ToolContext& context, const Light& light)
{
    const LightFocus focus = context.focusOf(light);
    Aim aim = aimOf(!traitsOf(light).hasAim ? focus.target - light.position : directionOf(light), light.across);
    // A round beam is the same however it is rolled, so its view can be level.
    const bool isRound = !traitsOf(light).hasSize && !light.gobo.isSet() && !light.doors;
    if (const dvec3 level = cross(aim.direction, {0, 1, 0}); isRound && length(level) > 1e-3)
        aim = aimOf(aim.direction, level);
    Camera camera = context.camera;
    camera.target = focus.target;
    camera.up = aim.up;
    camera.orthographic = !traitsOf(light).hasPosition;
    if (!traitsOf(light).hasPosition) {
        const Box& bounds = context.surfaces.bounds();
        const double outside = focus.distance + distance(focus.target, bounds.centre()) + bounds.radius();
        camera.position = focus.target - outside * aim.direction;
        camera.fov = glm::degrees(2 * std::atan(2 * focus.distance / outside));
    } else {
        camera.position = light.position;
        camera.fov = traitsOf(light).hasCone ? std::clamp(2.3 * light.cone, 4.0, 140.0) : 70;
    }
    return camera;
}

Light steered(const ToolContext& context, Light light, Motion motion, const dvec2& pixel, const dvec2& travel)
{
    const bool isSun = !traitsOf(light).hasPosition;
    if (isSun && motion == Motion::Zoom)
        return light;
    const Camera camera = afterMotion(context, isSun ? Motion::Orbit : motion,
                                      motion == Motion::Zoom ? context.projection.size / 2.0 : pixel, travel);
    if (motion == Motion::Orbit || motion == Motion::Swivel || isSun)
        setAim(light, Projection(camera, dvec2(1)).aim);
    if (!isSun) {
        if (motion != Motion::Swivel)
            light.position = withoutNoise(camera.position);
        if (light.subject && distance(*light.subject, camera.target) > 1e-6)
            light.subject = withoutNoise(camera.target);
        context.remember(light, camera.target, distance(camera.position, camera.target));
    }
    return light;
}

void drawLightSight(Overlay& overlay, const Light& light)
{
    const Projection& projection = overlay.projection();
    const Stroke stroke{faded(theme::accent, 0.9), 1.25};
    for (const dvec2& way : {dvec2(1, 0), dvec2(-1, 0), dvec2(0, 1), dvec2(0, -1)})
        overlay.stroke(std::vector{projection.size / 2.0 + 5.0 * way, projection.size / 2.0 + 14.0 * way}, stroke);
    if (traitsOf(light).hasCone)
        overlay.stroke(rimPath(projection.eye, projection.aim, light.cone, 1), stroke);
    const dvec2 far = projection.size - 1.0;
    overlay.stroke(std::vector<dvec2>{{1, 1}, {far.x, 1}, far, {1, far.y}, {1, 1}}, {theme::accent, 2, false});
}

} // namespace lampwright
