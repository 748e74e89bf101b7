#include "render/raster/refined_view.h"

#include "render/scene/subject.h"
#include "render/scene/surfaces.h"
#include "render/trace/live/live_light.h"

namespace lampwright {

RefinedView::RefinedView(QOffscreenSurface& surface, const FrameRequest& request, const StillOptions& options,
                         const std::stop_token& stop)
    : m_shadowSamples(options.shadowSamples), m_resources(surface, options.shaders)
{
    m_resources.scene.update(surfacesOf(request.scene));
    m_canvas.prepare(request, request.size);
    m_canvas.traceEdges(stop);
}

void RefinedView::showTheRest(const FrameRequest& request, const std::stop_token& stop)
{
    m_canvas.prepare(request, request.size);
    m_canvas.traceFixtures(stop);
    m_resources.haze.seen().update(request.scene, request.size, request.view, false);
    m_resources.haze.seen().finish(stop);
    m_resources.haze.upload();
    const Background skies(request.scene.lights, false);
    if (skies == m_skies)
        return;
    m_skies = {};
    m_resources.traced.clear();
    if (skies.layers.empty())
        return;
    LiveLight traced(false);
    traced.update(request.scene, pictureLights(request.scene, request.view), request.size, request.view != View::Lux,
                  false);
    while (!traced.isRefined())
        traced.refine(stop);
    m_resources.traced.update(traced);
    m_skies = skies;
}

GlTexture RefinedView::newSum() const
{
    GlTexture sum(m_canvas.surfaces().size(), rgbaFloats);
    fill(sum);
    return sum;
}

void RefinedView::add(const Light& light, Share& share, const GlTexture& sum, const std::stop_token& stop)
{
    if (isSky(light)) {
        add(sunOf(light), share, sum, stop);
        return;
    }
    if (weightOf(light) == dvec3(0))
        return;
    if (const Emitter emitter = emitterOf(light); !share.mask || emitter != share.emitter)
        share = {.light = light.id, .emitter = emitter, .mask = m_canvas.traceMask(emitter, m_shadowSamples, stop)};
    share.weight = weightOf(light);
    m_canvas.lightPass().add(std::array<const Share*, 1>{&share}, sum);
}

} // namespace lampwright
