#include "render/raster/still.h"

#include "render/raster/refined_view.h"
#include "render/raster/renderer.h"
#include "render/scene/subject.h"

#include <QOffscreenSurface>

namespace lampwright {

namespace {

FinalPicture onClearBackground(Picture picture, Matte matte, const Display& display)
{
    QImage image = cutOut(picture, matte, display);
    return {{std::move(picture), std::move(image)}, std::move(matte.alpha), {}};
}

} // namespace

StillRenderer::StillRenderer() : m_surface(makeOffscreenSurface()) {}

StillRenderer::~StillRenderer() = default;

FinalPicture StillRenderer::withBounce(const FrameRequest& request, const StillOptions& options,
                                       const Progress& progress)
{
    Renderer renderer(*m_surface, options.shaders);
    renderer.setRequest(request);
    renderer.draft();
    while (renderer.refine(progress.stop))
        progress.report(renderer.progress());
    if (!options.isClear)
        return {renderer.still(), {}, {}};
    Frame frame = renderer.frame(true);
    return onClearBackground(std::move(frame.picture), renderer.matte(), frame.display);
}

FinalPicture StillRenderer::render(const FrameRequest& request, const StillOptions& options, const Progress& progress)
{
    FrameRequest shown = request;
    if (options.isClear)
        shown.scene = withoutBackground(std::move(shown.scene));
    return shown.showsBounce() ? withBounce(shown, options, progress) : withoutBounce(shown, options, progress);
}

FinalPicture StillRenderer::withoutBounce(const FrameRequest& request, const StillOptions& options,
                                          const Progress& progress)
{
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
    const Display display = compositor.meter(sums, request);
    if (options.isClear)
        return onClearBackground(compositor.picture(sums, request), compositor.matte(), display);
    return {{compositor.picture(sums, request), compositor.image(sums, request, display)}, {}, {}};
}

} // namespace lampwright
