#include "render/raster/show_renderer.h"

#include "render/raster/renderer.h"
#include "render/scene/playback.h"

#include <QOffscreenSurface>
#include <QScopeGuard>

namespace lampwright {

ShowRenderer::ShowRenderer(const ShowOptions& options) : m_options(options)
{
    if (options.isTraced)
        return;
    m_sequence.emplace();
    m_surface = makeOffscreenSurface();
}

ShowRenderer::~ShowRenderer() = default;

ShowRenderer::Drawer ShowRenderer::tracedFrames(const FrameRequest& request, const std::stop_token& stop) const
{
    const auto trace = [](FrameRequest lit, const std::vector<Light>& lights, const TracedStillOptions& how,
                          const Progress& progress) {
        lit.scene.lights = lights;
        return tracedStill(lit.scene, lit.size, lit.view, how, progress);
    };
    TracedStillOptions options = m_options.tracing;
    const TracedStillOptions metering{.samples = 16, .bounces = options.bounces, .forTheEye = false};
    if (options.forTheEye)
        options.display = meteredForShow(request, [&](const std::vector<Light>& lights) {
            return trace(thumbnailOf(request), lights, metering, {stop}).picture;
        });
    return [=](const std::vector<Light>& lights, const std::vector<Light>& /*next*/, const Progress& progress) {
        return trace(request, lights, options, progress);
    };
}

ShowRenderer::Drawer ShowRenderer::directFrames(const FrameRequest& request, const std::stop_token& stop)
{
    const bool forTheEye = m_options.tracing.forTheEye;
    const Display display = forTheEye ? meteredForShow(request, *m_sequence, stop) : Display();
    m_sequence->begin(request, m_options.viewport, stop);
    return [=, this](const std::vector<Light>& lights, const std::vector<Light>& next, const Progress& progress) {
        m_sequence->light(lights, next, progress.stop);
        return forTheEye ? Still{.image = m_sequence->image(display)} : Still{m_sequence->picture()};
    };
}

/// With the window's own engine, brought to rest at each frame.
ShowRenderer::Drawer ShowRenderer::bouncedFrames(FrameRequest request, const std::stop_token& stop)
{
    const Display display = meteredForShow(request, *m_sequence, stop);
    request.scene.camera.exposure = display.exposure;
    request.scale = display.scale;
    const auto renderer = std::make_shared<Renderer>(*m_surface, m_options.viewport.shaders);
    return [=](const std::vector<Light>& lights, const std::vector<Light>& /*next*/, const Progress& progress) mutable {
        request.scene.lights = lights;
        renderer->setRequest(request);
        renderer->draft();
        while (renderer->refine(progress.stop))
            progress.report(renderer->progress());
        return renderer->still();
    };
}

void ShowRenderer::render(const FrameRequest& request, const Take& take, const Progress& progress)
{
    const QScopeGuard letGo([this] {
        if (m_sequence)
            m_sequence->finish();
    });
    const Drawer draw = m_options.isTraced      ? tracedFrames(request, progress.stop)
                        : request.showsBounce() ? bouncedFrames(request, progress.stop)
                                                : directFrames(request, progress.stop);
    const FrameRange& range = m_options.frames;
    const auto partBefore = [&](int frame) { return static_cast<double>(frame - range.first) / range.count(); };
    std::optional<std::vector<Light>> drawn;
    std::shared_ptr<const Still> still;
    for (int frame = range.first; frame <= range.last; ++frame) {
        progress.report(partBefore(frame));
        const std::vector<Light> lights = sceneAt(request.scene, range.secondsOf(frame)).lights;
        const std::vector<Light> next = sceneAt(request.scene, range.secondsOf(frame + 1)).lights;
        // A look that holds is drawn once.
        if (drawn != lights || lights != next)
            still =
                std::make_shared<Still>(draw(lights, next, progress.stage(partBefore(frame), partBefore(frame + 1))));
        drawn = lights == next ? std::optional(lights) : std::nullopt;
        take(frame, still);
    }
}

} // namespace lampwright
