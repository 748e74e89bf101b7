#include "render/raster/renderer.h"

#include "render/scene/playback.h"
#include "render/scene/subject.h"
#include "render/scene/surfaces.h"
#include "render/trace/live/live_light.h"

#include <QScopeGuard>

namespace lampwright {
namespace {

constexpr double coarseFrameSeconds = 0.025;
constexpr int tooManySlowFrames = 5;

double secondsOf(const QElapsedTimer& timer)
{
    return static_cast<double>(timer.nsecsElapsed()) * 1e-9;
}

double megapixelsOf(const ivec2& size)
{
    return 1e-6 * size.x * size.y;
}

} // namespace

Renderer::Renderer(QOffscreenSurface& surface, ShaderMode mode, size_t shadowBudget)
    : m_resources(surface, mode, shadowBudget)
{
}

Renderer::~Renderer()
{
    m_resources.context.makeCurrent();
}

void Renderer::setRequest(FrameRequest request)
{
    m_resources.context.makeCurrent();
    m_sinceRequest.start();
    m_programsAtRequest = m_resources.programs.count();
    if (request.size != m_request.size)
        m_slowDragFrames = 0;
    m_request = std::move(request);
    m_resources.scene.update(surfacesOf(m_request.scene));
    m_resources.textures.dropUnused();
    m_lights = withSuns(pictureLights(m_request.scene, m_request.view));
    const bool hasSky = std::ranges::any_of(m_lights, [](const Light& light) { return isSky(light) && light.enabled; });
    const bool isTraced = m_request.showsBounce() || hasSky;
    if (!isTraced || (m_live && m_live->hasBounce() != m_request.showsBounce())) {
        m_live.reset();
        m_resources.traced.clear();
    }
    if (isTraced) {
        if (!m_live)
            m_live = std::make_unique<LiveLight>(m_request.showsBounce());
        m_live->update(m_request.scene, m_lights, m_request.size, m_request.view != View::Lux, m_request.interacting);
    }
    m_resources.haze.seen().update(m_request.scene, m_request.size, m_request.view, m_request.interacting);
    followDrawnLights();
}

void Renderer::sketch()
{
    if (m_live)
        m_live->sketch();
    m_resources.haze.seen().sketch();
}

void Renderer::followDrawnLights()
{
    m_drawn = m_request.showsBounce() ? m_live->drawnLights() : m_lights;
    std::erase_if(m_drawn, isSky);
    if (!isViewChanged())
        m_sum.setLights(m_drawn);
}

bool Renderer::isViewChanged() const
{
    return m_canvas.changeFor(m_request, m_request.size) != Canvas::Change::None;
}

double Renderer::draftSeconds() const
{
    const size_t shares = isViewChanged() ? m_drawn.size() : m_sum.pendingShares();
    const bool needsMaps = m_draftedCasterVersion != m_resources.scene.casterVersion();
    return (isViewChanged() ? m_surfaceSeconds : 0) +
           static_cast<double>(shares) * m_shareSeconds[needsMaps ? 1 : 0] * megapixelsOf(m_request.size);
}

bool Renderer::draft(const std::function<bool()>& shouldStop)
{
    QElapsedTimer timer;
    timer.start();
    // Time that went on compiling says nothing of the next frame.
    size_t programs = m_resources.programs.count();
    if (const Canvas::Change change = m_canvas.prepare(m_request, m_request.size, [this] { sketch(); });
        change != Canvas::Change::None) {
        ++m_counts.surfaceDraws;
        m_sum.restart(change == Canvas::Change::Shares);
        m_sum.setLights(m_drawn);
        if (std::exchange(programs, m_resources.programs.count()) == m_resources.programs.count())
            m_surfaceSeconds = secondsOf(timer);
        timer.restart();
    }

    const size_t pending = m_sum.pendingShares();
    bool isStopped = false;
    for (int passes = 1; !isStopped && m_sum.advance(); ++passes) {
        ++m_counts.lightPasses;
        if (passes % 4 == 0 && shouldStop) {
            gl().glFinish(); // Or the driver would queue seconds of work.
            isStopped = shouldStop();
        }
    }
    const bool neededMaps = m_draftedCasterVersion != m_resources.scene.casterVersion();
    if (const size_t done = pending - std::min(pending, m_sum.pendingShares());
        done > 2 && programs == m_resources.programs.count()) {
        gl().glFinish();
        double& estimate = m_shareSeconds[neededMaps ? 1 : 0];
        estimate =
            glm::mix(estimate, secondsOf(timer) / (static_cast<double>(done) * megapixelsOf(m_request.size)), 0.5);
    }
    if (!isStopped)
        m_draftedCasterVersion = m_resources.scene.casterVersion();
    return !isStopped;
}

Frame Renderer::coarseFrame(bool withPicture)
{
    const int divisor =
        std::clamp(static_cast<int>(std::ceil(std::sqrt(draftSeconds() / coarseFrameSeconds))), 2, m_live ? 2 : 8);
    m_coarseCanvas.prepare(m_request, max(m_request.size / divisor, 1), [this] { sketch(); });
    const Surfaces& surfaces = m_coarseCanvas.surfaces();
    std::vector<Share> shares;
    for (const Light& light : m_drawn) {
        Share share{light.id, emitterOf(light), weightOf(light)};
        if (share.isDark())
            continue;
        share.shadowLayout = m_resources.shadowMaps.layoutFor(light.id, share.emitter, surfaces, m_drawn.size());
        shares.push_back(std::move(share));
    }
    refreshShadowMaps(shares, coarseFrameSeconds);
    m_coarseSum.ensure(surfaces.size(), rgbaFloats);
    fill(m_coarseSum);
    m_coarseCanvas.lightPass().addWithOldShadows(std::move(shares), m_coarseSum);
    return frameOf(m_coarseCanvas, {&m_coarseSum}, withPicture);
}

/// Redraws outdated maps, the oldest first, until the time is up.
void Renderer::refreshShadowMaps(const std::vector<Share>& shares, double seconds)
{
    ShadowMaps& maps = m_resources.shadowMaps;
    std::vector<std::pair<std::uint64_t, const Share*>> outdated;
    for (const Share& share : shares) {
        const ShadowMap* map = maps.find(share.light);
        if (share.shadowLayout && !maps.isCurrent(share.light, *share.shadowLayout))
            outdated.emplace_back(map && map->layout.suits(share.emitter) ? map->drawnAt : 0, &share);
    }
    std::ranges::sort(outdated);
    QElapsedTimer timer;
    timer.start();
    for (const auto& [drawnAt, share] : outdated) {
        maps.require(share->light, *share->shadowLayout);
        gl().glFinish();
        if (secondsOf(timer) > seconds)
            return;
    }
}

LightSum::MaskTracer Renderer::maskTracer(const std::stop_token& stop)
{
    return [this, stop](const Emitter& emitter) {
        ++m_counts.shadowMasks;
        return m_canvas.traceMask(emitter, defaultShadowSamples, stop);
    };
}

bool Renderer::refine(const std::stop_token& stop)
{
    // After the beams, bounce is furthest from right, so its first round waits only for the shadows of a light that was
    // just edited.
    const bool wasLeft = [&] {
        if (m_resources.haze.seen().refine(stop))
            return true;
        if (m_live && !m_live->isStarted() && m_sum.unrefinedCount() != 1)
            return refineTraced(stop);
        if (!m_canvas.compositor().hasEdges()) {
            m_canvas.traceEdges(stop);
            return true;
        }
        if (!m_canvas.compositor().fixtures().isTraced()) {
            m_canvas.traceFixtures(stop);
            return true;
        }
        return m_sum.refineNext(maskTracer(stop)) || (m_live && refineTraced(stop));
    }();
    while (m_sum.advance())
        ++m_counts.lightPasses;
    return wasLeft;
}

bool Renderer::refineTraced(const std::stop_token& stop)
{
    if (m_live->isRefined())
        return false;
    const auto follow = qScopeGuard([this] { followDrawnLights(); });
    m_live->refine(stop);
    return true;
}

void Renderer::warmUp(const std::stop_token& stop)
{
    std::vector<Light> lights = m_drawn.size() < m_lights.size() ? m_drawn : lightStates(m_request.scene);
    std::erase_if(lights, isSky);
    const auto repeats = std::ranges::unique(lights, {}, emitterOf);
    lights.erase(repeats.begin(), repeats.end());
    for (const LightType type : {LightType::Spot, LightType::Point, LightType::Area, LightType::Sun})
        for (const double radius : {0.01, 0.0})
            lights.push_back({.type = type, .radius = radius});
    for (const bool refined : {false, true}) {
        for (const Light& light : lights) {
            Progress{stop}.report(0);
            m_canvas.lightPass().warmUp(emitterOf(light), refined);
        }
    }
    m_sum.warmUp();
    m_canvas.compositor().warmUp(m_request);
}

void Renderer::prepareDarkLights(const std::stop_token& stop)
{
    while (m_sum.prepareNextDark(maskTracer(stop)) || m_resources.haze.seen().refine(stop, true)) {
    }
}

Frame Renderer::frameOf(Canvas& canvas, const SumTextures& sums, bool withPicture, int stride)
{
    gl().glFlush();
    sketch();
    if (m_live)
        m_resources.traced.update(*m_live);
    m_resources.haze.upload();
    // Metering during a drag would undo the very change of brightness that the user is making.
    const bool holdsStill = m_request.interacting && m_display && m_display->view == m_request.view;
    if (!holdsStill)
        m_display = canvas.compositor().meter(sums, m_request);
    m_display->exposure = m_request.scene.camera.exposure.value_or(m_display->exposure);
    m_display->whiteBalance = m_request.scene.camera.whiteBalance;
    m_display->scale = m_request.scale.value_or(m_display->scale);
    Compositor& compositor = canvas.compositor();
    Frame frame{.size = max(canvas.surfaces().pictureSize() / stride, 1),
                .camera = m_request.scene.camera,
                .display = *m_display,
                .hasBounce = m_request.showsBounce()};
    if (m_resources.context.sharesWithWindows())
        frame.shared = m_shared.publish(compositor.shown(sums, m_request, *m_display, stride));
    else
        frame.image = compositor.image(sums, m_request, *m_display, stride);
    if (withPicture)
        frame.picture = compositor.picture(sums, m_request, stride);
    return frame;
}

Frame Renderer::frame(bool withPicture)
{
    // Where whole frames of a drag with bounce have proved slow, they get half the pixels each way.
    const bool isDrag = m_live && m_request.interacting;
    if (isDrag && m_slowDragFrames == tooManySlowFrames)
        return frameOf(m_canvas, m_sum.textures(), withPicture, 2);
    Frame frame = frameOf(m_canvas, m_sum.textures(), withPicture);
    if (isDrag && m_programsAtRequest == m_resources.programs.count())
        m_slowDragFrames = std::max(m_slowDragFrames + (secondsOf(m_sinceRequest) > coarseFrameSeconds ? 1 : -1), 0);
    frame.progress = progress();
    frame.quality = frame.progress == 1 ? FrameQuality::Refined : FrameQuality::Draft;
    return frame;
}

Picture Renderer::picture()
{
    return frameOf(m_canvas, m_sum.textures(), true).picture;
}

Still Renderer::still()
{
    const Frame shown = frame(true);
    return {shown.picture, m_canvas.compositor().image(m_sum.textures(), m_request, shown.display)};
}

double Renderer::progress()
{
    Compositor& compositor = m_canvas.compositor();
    const double shares = m_sum.refinedFraction() * (1 + m_resources.haze.seen().progress()) / 2;
    const double drawn = compositor.hasEdges() ? shares * (compositor.fixtures().isTraced() ? 1 : 0.9) : 0;
    return m_live ? 0.25 * drawn + 0.75 * m_live->progress() : drawn;
}

size_t Renderer::countFaults()
{
    return m_canvas.lightPass().faultsIn(m_sum.drawnShares());
}

Renderer::Counts Renderer::counts() const
{
    Counts counts = m_counts;
    counts.programs = m_resources.programs.count();
    counts.shadowMapDraws = m_resources.shadowMaps.drawCount();
    counts.shadowBytes = m_resources.shadowMaps.bytes();
    return counts;
}

} // namespace lampwright
