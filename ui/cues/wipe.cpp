#include "ui/cues/wipe.h"

#include "render/scene/looks.h"
#include "render/scene/playback.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/overlay.h"

#include <QMouseEvent>

namespace lampwright {

QString lookName(const Scene& scene, Id cue)
{
    const Look* found = findCueOrLook(scene, cue);
    return found ? "“" + found->name + "”" : "Base scene";
}

Wipe::Wipe(Document& document, Viewport& viewport, QObject* parent)
    : QObject(parent), m_document(document), m_viewport(viewport)
{
    // It follows the viewport's request once that is complete.
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &Wipe::request);
    connect(&viewport, &Viewport::aboutToRequest, this, [this] {
        if (m_look)
            m_soon.start(0);
    });
    connect(&viewport, &Viewport::frameShown, this, &Wipe::request);
    connect(&viewport, &Viewport::aboutToPaint, this, &Wipe::draw);
    connect(&document, &Document::sceneReset, this, [this] { setLook({}); });
    connect(&document, &Document::sceneChanged, this, [this] {
        const std::vector<Cue>& cues = m_document.scene().cues;
        if (m_look && (cues.empty() || (*m_look && !findById(cues, *m_look))))
            setLook({});
    });
    viewport.installEventFilter(this);
}

void Wipe::setLook(const std::optional<Id>& look)
{
    if (std::exchange(m_look, look) == look)
        return;
    if (!look) {
        m_renderer.reset();
        m_frame = {};
        m_request = {};
        m_isDragging = false;
    } else if (!m_renderer) {
        m_renderer = std::make_unique<LiveRenderer>();
        connect(m_renderer.get(), &LiveRenderer::frameReady, this, [this](const Frame& frame) {
            m_frame = frame;
            m_viewport.update();
        });
    }
    emit lookChanged();
    m_viewport.refresh();
    m_viewport.update();
}

void Wipe::request()
{
    if (!m_look)
        return;
    FrameRequest wanted = m_viewport.request();
    wanted.scene.lights = sceneAfter(m_document.baseScene(), *m_look).lights;
    if (wanted.view != View::Lit)
        wanted.scale = m_viewport.frame().display.scale;
    emit m_viewport.aboutToRequest(wanted); // So that a solo holds on both sides.
    m_soon.stop();
    if (wanted != m_request)
        m_renderer->request(m_request = wanted);
}

void Wipe::draw(Overlay& overlay) const
{
    if (!m_look)
        return;
    if (!m_frame.isEmpty())
        overlay.picture(m_frame, m_divider, 1);
    const dvec2 size = overlay.projection().size;
    const double x = m_divider * size.x;
    overlay.stroke(std::vector<dvec2>{{x, 0}, {x, size.y}}, {theme::text, 1.5});
    overlay.disc({x, size.y / 2}, 10, theme::text);
    const Id live = m_document.shownLook() ? m_document.shownLook() : m_document.editedCue();
    for (const double side : {-1.0, 1.0}) {
        const dvec2 tip(x + 6 * side, size.y / 2);
        overlay.stroke(std::vector{tip + dvec2(-3 * side, -3), tip, tip + dvec2(-3 * side, 3)},
                       {theme::well, 1.5, false});
        const QString name = lookName(m_document.scene(), side < 0 ? live : *m_look);
        overlay.label({x + 10 * side, 64}, name, theme::text,
                      Qt::AlignTop | (side < 0 ? Qt::AlignRight : Qt::AlignLeft));
    }
}

bool Wipe::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const auto* mouse = m_look ? dynamic_cast<QMouseEvent*>(event) : nullptr;
    if (!mouse)
        return false;
    constexpr double reach = 10;
    const bool isNear = std::abs(mouse->position().x() - m_divider * m_viewport.width()) < reach;
    if (event->type() == QEvent::MouseButtonPress && mouse->button() == Qt::LeftButton)
        m_isDragging = isNear;
    if (!m_isDragging)
        return false;
    if (event->type() == QEvent::MouseMove) {
        m_divider = std::clamp(mouse->position().x() / m_viewport.width(), 0.01, 0.99);
        m_viewport.update();
    }
    m_isDragging = mouse->buttons().testFlag(Qt::LeftButton);
    return true;
}

} // namespace lampwright
