#include "ui/views/cursor_reading.h"

#include "render/design/explain/explanation.h"
#include "render/scene/color.h"
#include "render/trace/figure.h"
#include "render/trace/measure.h"
#include "render/trace/traced_picture.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/window/latest_work.h"
#include "ui/window/workbench.h"

#include <QLabel>
#include <QStatusBar>

namespace lampwright {
namespace {

constexpr double cursorPrecision = 1; // Percent.
constexpr int luminanceSamples = 2048;

/// A spot meter for luminance: a traced picture of that one pixel.
double luminanceAt(Scene scene, const Projection& projection, const dvec2& pixel, const Pick& surface,
                   std::optional<int> bounces, const std::stop_token& stop)
{
    const dvec3 eye = projection.sightThrough(pixel).origin;
    const double width = projection.pixelSize(projection.depthOf(surface.position));
    scene.camera = {eye, surface.position, projection.aim.up, glm::degrees(width / distance(eye, surface.position))};
    TracedPicture traced(scene, {1, 1}, View::Luminance, bounces);
    traced.refine(luminanceSamples, {stop});
    return luminance(traced.picture().at(0, 0));
}

class CursorReading : public QLabel {
public:
    explicit CursorReading(Viewport& viewport) : m_viewport(viewport)
    {
        setObjectName("cursorReading");
        setToolTip("The light on the surface under the cursor.");
        connect(&viewport, &Viewport::pointerMoved, this, [this](const std::optional<dvec2>& pixel) {
            m_pixel = pixel;
            read();
        });
        connect(&viewport, &Viewport::requested, this, [this] {
            m_subject.reset();
            m_work.stop();
            report({}, {});
        });
        connect(&viewport, &Viewport::frameShown, this, [this] {
            if (!m_subject || m_viewport.showsBounce() != m_bounced)
                read();
        });
        connect(&viewport, &Viewport::aboutToPaint, this, &CursorReading::draw);
    }

private:
    /// The scene on screen. Its meter is made and used off the GUI thread.
    struct Subject {
        Scene scene;
        std::optional<SpotMeter> meter;
    };

    void read()
    {
        const FrameRequest& request = m_viewport.request();
        const ToolContext view = m_viewport.toolContext();
        const bool canRead = m_pixel && !request.interacting && m_viewport.isCurrent() && m_viewport.canPick();
        const dvec2 pixel = m_pixel.value_or(dvec2(0));
        const std::optional<Pick> surface = canRead ? view.surfaceAt(pixel) : std::nullopt;
        if (!surface) {
            m_work.stop();
            report({}, {});
            return;
        }
        if (!m_subject)
            m_subject = std::make_shared<Subject>(request.scene);
        m_bounced = m_viewport.showsBounce();
        const QString scope = m_bounced ? " with bounce" : " direct";
        const std::optional<dvec2> beside = request.view == View::Lit ? std::nullopt : std::optional(pixel);
        if (request.scene.shading == Shading::Classic) {
            readClassic(view.projection.sightThrough(pixel), beside);
            return;
        }
        const MeasureOptions options{m_bounced ? std::nullopt : std::optional(0), cursorPrecision};
        m_work.start([=, this, subject = m_subject, projection = view.projection,
                      shown = request.view](const LatestWork::Run& run) {
            if (!subject->meter)
                subject->meter.emplace(subject->scene);
            const PointReading reading = subject->meter->read(surface->position, surface->normal, options, run.stop);
            QString figure = (reading.settled ? "" : "≈ ") + luxText(reading.lux);
            if (shown == View::Luminance)
                figure.prepend(
                    amountText(luminanceAt(subject->scene, projection, pixel, *surface, options.bounces, run.stop)) +
                    " cd/m², ");
            run.deliver([=, this] { report(figure + scope, beside); });
        });
    }

    void readClassic(const Ray& sight, const std::optional<dvec2>& beside)
    {
        m_work.start([=, this, subject = m_subject](const LatestWork::Run& run) {
            if (const std::optional<Explanation> point = explain(subject->scene, sight, run.stop))
                run.deliver([this, beside,
                             text = amountText(luminance(point->luminance())) + " cd/m², " +
                                    luxText(point->directLux()) + " classic"] { report(text, beside); });
        });
    }

    void report(const QString& reading, const std::optional<dvec2>& beside)
    {
        setText(reading);
        // A repaint for every move of the mouse is spent only where figures are what the user came for.
        if (std::exchange(m_beside, beside) || beside)
            m_viewport.update();
    }

    void draw(Overlay& overlay) const
    {
        if (!m_beside)
            return;
        const bool toLeft = m_beside->x > overlay.projection().size.x - 220;
        overlay.label(max(*m_beside + dvec2(toLeft ? -10 : 10, -8), dvec2(0, 20)), text(), theme::text,
                      Qt::AlignBottom | (toLeft ? Qt::AlignRight : Qt::AlignLeft));
    }

    Viewport& m_viewport;
    std::optional<dvec2> m_pixel;
    std::optional<dvec2> m_beside;
    std::shared_ptr<Subject> m_subject;
    bool m_bounced = false;
    LatestWork m_work;
};

} // namespace

void installCursorReading(Workbench& workbench)
{
    auto* reading = new CursorReading(workbench.viewport());
    // With a width of its own, a new figure does not lay the window out again.
    reading->setMinimumWidth(reading->fontMetrics().horizontalAdvance("8888 lx with bounce"));
    reading->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    // After the hint and the message.
    workbench.statusBar()->insertPermanentWidget(2, reading);
}

} // namespace lampwright
