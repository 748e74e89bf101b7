#include "ui/views/bounce.h"

#include "render/trace/traced_picture.h"
#include "render/trace/traced_still.h"
#include "ui/viewport/viewport.h"
#include "ui/window/latest_work.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QPainter>

namespace lampwright {
namespace {

// A small picture comes first, since the light of a room can be judged long before its edges are sharp.
constexpr double previewPixels = 130'000;
constexpr int previewSamples = 4;
constexpr double mostTracedPixels = 2'500'000;
/// Keeps tracing out of a quick run of edits.
constexpr int bounceRestMilliseconds = 60;

ivec2 limitedTo(const ivec2& size, double pixels)
{
    return max(ivec2(round(dvec2(size) * std::min(1.0, std::sqrt(pixels / size.x / size.y)))), 1);
}

/// Where the tracer finds no light at all, the direct picture shows through, with its sky and ground grid.
QImage laidOver(QImage direct, const Picture& picture, const Display& display)
{
    QImage traced = displayed(picture, display);
    traced.reinterpretAsFormat(QImage::Format_ARGB32_Premultiplied);
    auto* pixels = reinterpret_cast<QRgb*>(traced.bits());
    for (size_t i = 0; i < picture.pixels.size(); ++i)
        if (picture.pixels[i] == vec3(0))
            pixels[i] = 0;
    direct.convertTo(QImage::Format_RGB32);
    QPainter painter(&direct);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(direct.rect(), traced);
    painter.end();
    return direct;
}

/// Calls `show` with ever better frames, the last being Refined.
void traceFrames(const FrameRequest& request, const QImage& direct, const std::stop_token& stop,
                 const std::function<void(Frame)>& show)
{
    std::optional<Display> display;
    const auto refineTo = [&](TracedPicture& traced, int samples, double progress) {
        traced.refine(samples - traced.samples(), {stop});
        const Picture picture = traced.smoothed();
        // Metered only while it is rough, so that exposure and scale hold still as it sharpens.
        if (samples <= previewSamples)
            display = meteredDisplay(request.view, request.scene.camera.exposure, picture);
        show({laidOver(direct, picture, *display), request.scene.camera, *display,
              progress < 1 ? FrameQuality::Draft : FrameQuality::Refined, progress});
    };
    if (const ivec2 size = limitedTo(request.size, previewPixels); size != request.size) {
        TracedPicture preview(request.scene, size, request.view);
        for (const int samples : {1, previewSamples})
            refineTo(preview, samples, 0);
    }
    TracedPicture full(request.scene, limitedTo(request.size, mostTracedPixels), request.view);
    for (int samples = previewSamples; samples <= usualTracedSamples; samples += std::min(samples, 16))
        refineTo(full, samples, static_cast<double>(samples) / usualTracedSamples);
}

class BounceTracer : public QObject {
public:
    explicit BounceTracer(Workbench& workbench) : QObject(&workbench), m_viewport(workbench.viewport())
    {
        m_rest.setSingleShot(true);
        m_rest.setInterval(bounceRestMilliseconds);
        connect(&m_rest, &QTimer::timeout, this, &BounceTracer::trace);
        connect(&m_viewport, &Viewport::requested, this, [this] {
            const FrameRequest& request = m_viewport.request();
            m_work.stop();
            m_rest.stop();
            m_awaitsDraft = request.traced && !request.interacting;
        });
        // The direct picture has the processor until it is on screen.
        connect(&m_viewport, &Viewport::frameShown, this, [this] {
            if (m_viewport.isCurrent() && m_viewport.frame().quality != FrameQuality::Coarse &&
                std::exchange(m_awaitsDraft, false))
                m_rest.start();
        });
        connect(&m_work, &LatestWork::failed, this, [&workbench](const QString& message) {
            workbench.showWarnings({"Bounced light cannot be shown: " + message + '.'});
        });
    }

private:
    void trace()
    {
        m_work.start(
            [this, request = m_viewport.request(), direct = m_viewport.frame().image](const LatestWork::Run& run) {
                traceFrames(request, direct, run.stop,
                            [&](const Frame& frame) { run.deliver([this, frame] { m_viewport.showTraced(frame); }); });
            });
    }

    Viewport& m_viewport;
    QTimer m_rest;
    bool m_awaitsDraft = false;
    LatestWork m_work;
};

} // namespace

void installBounce(Workbench& workbench)
{
    Viewport& viewport = workbench.viewport();
    QAction* action = workbench.addCommand(
        MenuSection::ViewPicture,
        {"&Bounce", {}, {"B"}, "At rest, adds the light that bounces off surfaces. Always physical shading."},
        [&viewport] { viewport.refresh(); });
    action->setCheckable(true);
    workbench.addToToolBar(ToolBarSection::Picture, action)->setProperty("role", "switch");
    QObject::connect(&viewport, &Viewport::aboutToRequest, new BounceTracer(workbench),
                     [action](FrameRequest& request) { request.traced = action->isChecked(); });
}

} // namespace lampwright
