#include "render/raster/sequence.h"

#include "render/raster/refined_view.h"
#include "render/scene/playback.h"
#include "render/scene/subject.h"

#include <QOffscreenSurface>
#include <QScopeGuard>

#include <unordered_map>

namespace lampwright {

struct SequenceRenderer::Work {
    Work(QOffscreenSurface& surface, FrameRequest wanted, const StillOptions& options, const std::stop_token& stop)
        : request(std::move(wanted)), view(surface, request, options, stop)
    {
    }

    void redraw(const GlTexture& sum, const std::vector<Light>& lights, const std::stop_token& stop)
    {
        fill(sum);
        for (const Light& light : lights)
            view.add(light, shares[light.id], sum, stop);
    }

    FrameRequest request;
    RefinedView view;
    std::unordered_map<Id, Share> shares;
    std::optional<std::vector<Light>> steadyLights; ///< Those in `steadySum`.
    GlTexture steadySum = view.newSum();
    GlTexture changingSum = view.newSum();
};

SequenceRenderer::SequenceRenderer() : m_surface(makeOffscreenSurface()) {}

SequenceRenderer::~SequenceRenderer() = default;

void SequenceRenderer::begin(const FrameRequest& request, const StillOptions& options, const std::stop_token& stop)
{
    finish();
    m_work = std::make_unique<Work>(*m_surface, request, options, stop);
}

void SequenceRenderer::light(const std::vector<Light>& lights, const std::vector<Light>& next,
                             const std::stop_token& stop)
{
    std::vector<Light> steady;
    std::vector<Light> changing;
    m_work->request.scene.lights = lights;
    const std::vector<Light> linked = pictureLights(m_work->request.scene, m_work->request.view);
    for (size_t i = 0; i < lights.size(); ++i)
        if (weightOf(lights[i]) != dvec3(0))
            (lights[i] == next[i] ? steady : changing).push_back(linked[i]);
    if (m_work->steadyLights != steady) {
        m_work->steadyLights.reset();
        m_work->redraw(m_work->steadySum, steady, stop);
        m_work->steadyLights = std::move(steady);
    }
    m_work->redraw(m_work->changingSum, changing, stop);
    m_work->view.showTheRest(m_work->request, stop);
}

Picture SequenceRenderer::picture()
{
    return m_work->view.compositor().picture({&m_work->steadySum, &m_work->changingSum}, m_work->request);
}

QImage SequenceRenderer::image(const Display& display)
{
    return m_work->view.compositor().image({&m_work->steadySum, &m_work->changingSum}, m_work->request, display);
}

void SequenceRenderer::finish()
{
    m_work.reset();
}

FrameRequest thumbnailOf(FrameRequest request)
{
    constexpr int longerSide = 160;
    request.size = max(request.size * longerSide / std::max(request.size.x, request.size.y), 1);
    request.scene.haze = {};
    return request;
}

Display meteredForShow(const FrameRequest& request, const std::function<Picture(const std::vector<Light>&)>& draw)
{
    const Scene& scene = request.scene;
    if (request.view == View::Lit && scene.camera.exposure)
        return {.exposure = *scene.camera.exposure, .whiteBalance = scene.camera.whiteBalance};
    std::vector<Id> looks{0};
    std::ranges::transform(scene.cues, std::back_inserter(looks), &Item::id);
    std::optional<Display> brightest;
    for (const Id look : looks) {
        std::vector<Light> lights = sceneAfter(scene, look).lights;
        for (Light& light : lights)
            light.visible = light.isBackground = false;
        const Picture picture = draw(lights);
        // A blackout has nothing to meter.
        if (std::ranges::all_of(picture.pixels, [](const vec3& pixel) { return pixel == vec3(0); }))
            continue;
        const Display display = meteredDisplay(request.view, {}, picture);
        if (!brightest ||
            std::tie(display.exposure, display.scale.top) > std::tie(brightest->exposure, brightest->scale.top))
            brightest = display;
    }
    Display display = brightest.value_or(Display{request.view});
    display.whiteBalance = scene.camera.whiteBalance;
    return display;
}

Display meteredForShow(const FrameRequest& request, SequenceRenderer& renderer, const std::stop_token& stop)
{
    const QScopeGuard guard([&] { renderer.finish(); });
    bool hasBegun = false;
    return meteredForShow(request, [&](const std::vector<Light>& lights) {
        if (!std::exchange(hasBegun, true))
            renderer.begin(thumbnailOf(request), {}, stop);
        renderer.light(lights, lights, stop);
        return renderer.picture();
    });
}

} // namespace lampwright
