#include "render/raster/still.h"

#include "render/raster/canvas.h"

#include <QOffscreenSurface>

namespace lampwright {

StillRenderer::StillRenderer() : m_surface(makeOffscreenSurface()) {}

StillRenderer::~StillRenderer() = default;

Still StillRenderer::render(const FrameRequest& request, const StillOptions& options, const Progress& progress)
{
    RasterResources resources(*m_surface, options.shaders);
    resources.scene.update(request.scene.objects);
    Canvas canvas(resources);
    canvas.prepare(request, request.size);
    canvas.traceEdges(progress.stop);

    const GlTexture sum(canvas.surfaces().size(), rgbaFloats);
    fill(sum);
    const std::vector<Light>& lights = request.scene.lights;
    for (size_t i = 0; i < lights.size(); ++i) {
        progress.report(static_cast<double>(i) / static_cast<double>(lights.size()));
        Share share{lights[i].id, emitterOf(lights[i]), weightOf(lights[i])};
        if (share.isDark())
            continue;
        share.mask = canvas.traceMask(share.emitter, options.shadowSamples, progress.stop);
        canvas.lightPass().add(std::array<const Share*, 1>{&share}, sum);
    }
    progress.report(1);

    Compositor& compositor = canvas.compositor();
    const SumTextures sums{&sum};
    return {compositor.picture(sums, request), compositor.image(sums, request, compositor.meter(sums, request))};
}

} // namespace lampwright
