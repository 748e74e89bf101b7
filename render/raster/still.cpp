#include "render/raster/still.h"

#include "render/raster/refined_view.h"
#include "render/raster/renderer.h"
#include "render/scene/subject.h"

#include <QOffscreenSurface>

namespace lampwright {

StillRenderer::StillRenderer() : m_surface(makeOffscreenSurface()) {}

StillRenderer::~StillRenderer() = default;

Still StillRenderer::withBounce(const FrameRequest& request, const StillOptions& options, const Progress& progress)
{
    Renderer renderer(*m_surface, options.shaders);
    renderer.setRequest(request);
    renderer.draft();
    while (renderer.refine(progress.stop))
        progress.report(renderer.progress());
    return renderer.still();
}

Still StillRenderer::render(const FrameRequest& request, const StillOptions& options, const Progress& progress)
{
    if (request.showsBounce())
        return withBounce(request, options, progress);
    RefinedView view(*m_surface, request, options, progress.stop);
    const GlTexture sum = view.newSum();
    const std::vector<Light> lights = pictureLights(request.scene, request.view);
    for (size_t i = 0; i < lights.size(); ++i) {
        progress.report(static_cast<double>(i) / static_cast<double>(lights.size()));
        Share share;
        view.add(lights[i], share, sum, progress.stop);
    }
    view.showTheRest(request, progress.stop);
    progress.report(1);

    Compositor& compositor = view.compositor();
    const SumTextures sums{&sum};
    return {compositor.picture(sums, request), compositor.image(sums, request, compositor.meter(sums, request))};
}

} // namespace lampwright
