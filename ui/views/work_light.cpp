#include "ui/views/work_light.h"

#include "render/lights/emitter.h"
#include "render/scene/surfaces.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

namespace lampwright {
namespace {

bool isUnlit(const Scene& scene)
{
    return !surfacesOf(scene).empty() && scene.ambient.illuminance * scene.ambient.color == dvec3(0) &&
           std::ranges::all_of(scene.lights, [](const Light& light) { return weightOf(light) == dvec3(0); });
}

} // namespace

void installWorkLight(Workbench& workbench)
{
    Viewport& viewport = workbench.viewport();
    // A blackout in a show, or at the end of a fader's drag, stays black.
    QObject::connect(&viewport, &Viewport::aboutToRequest, &viewport, [&workbench, &viewport](FrameRequest& request) {
        const Document& document = workbench.document();
        request.workLight = request.view == View::Lit && !document.time() && !document.shownLook() &&
                            (!document.inGesture() || viewport.request().workLight) && isUnlit(request.scene);
    });
    QObject::connect(&viewport, &Viewport::aboutToPaint, &viewport, [&viewport](Overlay& overlay) {
        if (viewport.request().workLight)
            overlay.label({overlay.projection().size.x / 2, overlay.projection().size.y - 12},
                          "Work light: no light is on", theme::warning, Qt::AlignHCenter | Qt::AlignBottom);
    });
}

} // namespace lampwright
