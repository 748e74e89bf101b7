#include "render/raster/shader_trial.h"

#include "render/raster/canvas.h"
#include "render/scene/surfaces.h"

#include <QElapsedTimer>

namespace lampwright {

ShaderTrial tryShader(QOffscreenSurface& surface, const FrameRequest& request, const Light& light, ShaderMode mode,
                      const std::stop_token& stop)
{
    constexpr int passes = 8;
    RasterResources resources(surface, mode);
    resources.scene.update(surfacesOf(request.scene));
    Canvas canvas(resources);
    canvas.prepare(request, request.size);
    Share share{light.id, emitterOf(light), weightOf(light)};
    share.shadowLayout = resources.shadowMaps.layoutFor(light.id, share.emitter, canvas.surfaces(), 1);
    if (share.shadowLayout)
        resources.shadowMaps.require(light.id, *share.shadowLayout);
    const GlTexture sum(canvas.surfaces().size(), rgbaFloats);
    fill(sum);
    gl().glFinish();

    std::array<double, passes> seconds{};
    for (double& taken : seconds) {
        Progress{stop}.report(0);
        QElapsedTimer timer;
        timer.start();
        canvas.lightPass().add(std::array<const Share*, 1>{&share}, sum);
        gl().glFinish();
        taken = static_cast<double>(timer.nsecsElapsed()) * 1e-9;
    }
    const double quickest = std::ranges::min(seconds);
    return {readableShaderOf(canvas.lightPass().keyFor(share), mode), seconds[0] - quickest, quickest};
}

} // namespace lampwright
