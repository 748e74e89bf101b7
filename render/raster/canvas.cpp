#include "render/raster/canvas.h"

#include "render/raster/edge_coverage.h"

namespace lampwright {
namespace {

LightingModel modelOf(const FrameRequest& request)
{
    return {request.scene.shading, request.scene.attenuation, request.view == View::Lux,
            vec2(request.shows(Term::Diffuse), request.shows(Term::Specular))};
}

} // namespace

Canvas::Canvas(RasterResources& resources)
    : m_resources(resources),
      m_surfaces(resources.programs, resources.scene),
      m_lightPass(resources.programs, resources.textures, resources.shadowMaps, m_surfaces),
      m_compositor(resources.programs, m_surfaces, resources.traced, resources.haze)
{
}

Canvas::Change Canvas::changeFor(const FrameRequest& request, const ivec2& size) const
{
    if (m_casterVersion != m_resources.scene.casterVersion() ||
        m_surfaces.projection() != Projection(request.scene.camera, size))
        return Change::Visibility;
    if (m_surfaceVersion != m_resources.scene.surfaceVersion() || m_lightPass.model() != modelOf(request))
        return Change::Shares;
    return Change::None;
}

Canvas::Change Canvas::prepare(const FrameRequest& request, const ivec2& size, const std::function<void()>& meanwhile)
{
    m_compositor.fixtures().update(request.scene, size, request.view);
    const Change change = changeFor(request, size);
    if (change == Change::None)
        return change;
    m_casterVersion = -1; // Until the surfaces are whole, in case drawing them throws.
    m_surfaces.draw(request.scene.camera, size, request.scene.shading, meanwhile);
    m_lightPass.setModel(modelOf(request));
    m_compositor.restart(change == Change::Shares);
    if (change == Change::Visibility)
        m_receivers.reset();
    m_surfaceVersion = m_resources.scene.surfaceVersion();
    m_casterVersion = m_resources.scene.casterVersion();
    return change;
}

const Receivers& Canvas::receivers(const std::stop_token& stop)
{
    if (!m_receivers)
        m_receivers.emplace(m_surfaces, RayScene::of(m_resources.scene.objects()), stop);
    return *m_receivers;
}

void Canvas::traceEdges(const std::stop_token& stop)
{
    m_compositor.setEdges(traceEdgeCoverage(receivers(stop), stop));
}

void Canvas::traceFixtures(const std::stop_token& stop)
{
    if (!m_compositor.fixtures().isTraced())
        m_compositor.fixtures().trace(*RayScene::of(m_resources.scene.objects()), stop);
}

std::shared_ptr<const ShadowMask> Canvas::traceMask(const Emitter& emitter, int samples, const std::stop_token& stop)
{
    return std::make_shared<const ShadowMask>(receivers(stop), emitter, samples, m_workspace, stop);
}

} // namespace lampwright
