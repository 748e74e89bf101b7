#include "ui/cues/timeline.h"

#include "render/scene/playback.h"
#include "render/scene/rounding.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/overlay.h"

#include <QMouseEvent>
#include <QPainter>

namespace lampwright {
namespace {

constexpr double fadeGripReach = 7; // Pixels.

double wholeSpanOf(const Scene& scene)
{
    return std::max(10.0, 1.15 * showLength(scene) + 2);
}

} // namespace

Timeline::Timeline(Document& document) : m_document(document)
{
    setObjectName("timeline");
    setAccessibleName("Timeline");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    connect(&document, &Document::playheadMoved, this, &Timeline::follow);
    connect(&document, &Document::sceneReset, this, [this] {
        m_isZoomed = false;
        m_grab.reset();
        follow();
    });
    follow();
}

void Timeline::follow()
{
    // The scale holds still under a drag.
    const double now = m_document.time().value_or(m_first);
    if (!m_grab && !m_isZoomed) {
        m_first = 0;
        m_span = wholeSpanOf(m_document.scene());
    } else if (!m_grab && (now < m_first || now > m_first + m_span)) {
        m_first = std::max(0.0, now - m_span / 10);
    }
    update();
}

void Timeline::deleteShownCue()
{
    const Id shown = m_document.editedCue();
    m_document.edit("Delete Cue", [shown](Scene& scene) {
        std::erase_if(scene.cues, [shown](const Cue& cue) { return cue.id == shown; });
    });
    m_document.showCue(m_document.editedCue());
}

double Timeline::labelStep() const
{
    return roundStep(56 / pixelsPerSecond());
}

Timeline::Hit Timeline::hitAt(const QPointF& position) const
{
    if (position.y() < rulerHeight)
        return {};
    if (position.x() < margin - 2)
        return {Part::Base};
    // The upper half is the grips', so that a cue without a fade can be given one and can be moved too.
    const auto isGripped = [&](const Cue& cue) {
        return position.y() < lane().center().y() && std::abs(xOf(cue.time + cue.fade) - position.x()) < fadeGripReach;
    };
    const std::vector<Cue>& cues = m_document.scene().cues;
    if (const auto gripped = std::ranges::find_if(cues, isGripped); gripped != cues.end())
        return {Part::Fade, gripped->id};
    const Cue* cue = cueAt(m_document.scene(), secondsAt(position.x() + 2));
    return cue ? Hit{Part::Cue, cue->id} : Hit();
}

bool Timeline::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (m_grab || key == Qt::Key_Delete || key == Qt::Key_F2) {
            event->accept();
            return true;
        }
    } else if (event->type() == QEvent::Hide || event->type() == QEvent::WindowDeactivate) {
        dropGrab();
    }
    return QWidget::event(event);
}

void Timeline::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const double now = m_document.time().value_or(0);
    if (m_grab) {
        if (key == Qt::Key_Escape)
            dropGrab();
    } else if (key == Qt::Key_Delete) {
        deleteShownCue();
    } else if (key == Qt::Key_F2) {
        emit renameWanted();
    } else if (key == Qt::Key_Escape) {
        m_document.showBase();
    } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
        m_document.showTime(std::max(0.0, roundedToStep(now + (key == Qt::Key_Left ? -0.1 : 0.1), 0.1)));
    } else {
        QWidget::keyPressEvent(event);
    }
}

void Timeline::mousePressEvent(QMouseEvent* event)
{
    dropGrab();
    if (event->button() != Qt::LeftButton)
        return;
    const Hit hit = hitAt(event->position());
    m_grab = Grab{hit, event->position().x()};
    if (hit.part == Part::Ruler)
        mouseMoveEvent(event);
    else
        m_document.showCue(hit.cue);
}

void Timeline::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (hitAt(event->position()).part == Part::Cue)
        emit renameWanted();
    else
        mousePressEvent(event);
}

void Timeline::mouseMoveEvent(QMouseEvent* event)
{
    const double x = event->position().x();
    if (!m_grab) {
        const Part part = hitAt(event->position()).part;
        setCursor(part == Part::Fade    ? Qt::SizeHorCursor
                  : part == Part::Ruler ? Qt::ArrowCursor
                                        : Qt::PointingHandCursor);
        return;
    }
    const Hit hit = m_grab->hit;
    if (hit.part == Part::Ruler)
        m_document.showTime(std::max(0.0, roundedToStep(secondsAt(x), 0.01)));
    if (!hit.cue || (!m_grab->hasMoved && std::abs(x - m_grab->x) < 3))
        return;
    if (!std::exchange(m_grab->hasMoved, true))
        m_document.beginGesture(hit.part == Part::Cue ? "Retime Cue" : "Change Fade");
    const double travel = (x - m_grab->x) / pixelsPerSecond();
    const double step = powerOfTenBelow(labelStep() / (event->modifiers() & Qt::ShiftModifier ? 50 : 5));
    m_document.preview([&](Scene& scene) {
        double& seconds = findById(scene.cues, hit.cue)->*(hit.part == Part::Cue ? &Cue::time : &Cue::fade);
        seconds = std::max(0.0, roundedToStep(seconds + travel, step));
    });
}

void Timeline::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (std::exchange(m_grab, {}).value_or(Grab()).hasMoved)
        m_document.commitGesture();
    follow();
}

void Timeline::dropGrab()
{
    if (std::exchange(m_grab, {}).value_or(Grab()).hasMoved)
        m_document.cancelGesture();
}

void Timeline::wheelEvent(QWheelEvent* event)
{
    const QPoint turn = event->angleDelta();
    const double whole = wholeSpanOf(m_document.scene());
    if (turn.x() != 0 || event->modifiers().testFlag(Qt::ShiftModifier)) {
        m_first -= (turn.x() + turn.y()) * m_span / 1200;
    } else {
        const double anchor = secondsAt(event->position().x());
        const double span = std::clamp(m_span * std::exp2(-turn.y() / 360.0), 0.5, 8 * whole);
        m_first = anchor - (anchor - m_first) * span / std::exchange(m_span, span);
    }
    m_first = std::clamp(m_first, 0.0, std::max(0.0, whole - m_span));
    m_isZoomed = true;
    update();
}

void Timeline::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme::well);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool showsBase = !m_document.editedCue() && !m_document.shownLook();
    const QRectF base(4, lane().top(), margin - 8, lane().height());
    painter.setPen(showsBase ? theme::accent : theme::outline);
    painter.setBrush(showsBase ? theme::selection : theme::panel);
    painter.drawRoundedRect(base.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    painter.setPen(showsBase ? theme::text : theme::mutedText);
    painter.drawText(base, Qt::AlignCenter, "Base");

    painter.setClipRect(QRectF(rect()).adjusted(margin - 2, 0, 0, 0));
    paintRuler(painter);
    const std::vector<const Cue*> cues = cuesInOrder(m_document.scene());
    for (size_t i = 0; i < cues.size(); ++i)
        paintCue(painter, *cues[i], i + 1 < cues.size() ? cues[i + 1]->time : secondsAt(width() + 8));
    if (cues.empty()) {
        painter.setPen(theme::mutedText);
        painter.drawText(lane(), Qt::AlignCenter, "Change some lights, then Record them as the first cue.");
    }
    if (const std::optional<double> now = m_document.time()) {
        const double x = xOf(*now);
        painter.setPen(QPen(theme::text, 1.5));
        painter.drawLine(QLineF(x, 4, x, height()));
        painter.setBrush(theme::text);
        painter.drawConvexPolygon(QPolygonF({{x - 4, 2}, {x + 4, 2}, {x, 8}}));
    }
}

void Timeline::paintRuler(QPainter& painter) const
{
    const double step = labelStep();
    for (auto tick = static_cast<int>(m_first / step); xOf(tick * step) < width(); ++tick) {
        const double x = xOf(tick * step);
        painter.setPen(theme::outline);
        painter.drawLine(QLineF(x, 6, x, rulerHeight - 2));
        painter.setPen(theme::mutedText);
        painter.drawText(QPointF(x + 4, rulerHeight - 7), QString("%L1 s").arg(tick * step, 0, 'g', 8));
    }
}

/// A block that lasts until the next cue, with a ramp for its fade.
void Timeline::paintCue(QPainter& painter, const Cue& cue, double until) const
{
    const QRectF block(QPointF(xOf(cue.time), lane().top()), QPointF(xOf(until) - 1, lane().bottom()));
    const QPointF grip(xOf(cue.time + cue.fade), block.top() + 4);
    if (block.left() > width() || std::max(block.right(), grip.x()) < 0)
        return;
    const bool isShown = cue.id == m_document.editedCue();
    painter.setPen(Qt::NoPen);
    painter.fillRect(block, faded(cueColor, isShown ? 0.16 : 0.06));
    painter.setBrush(faded(cueColor, isShown ? 0.3 : 0.14));
    const double right = std::max(block.right(), grip.x());
    painter.drawConvexPolygon(QPolygonF({block.bottomLeft(), grip, {right, grip.y()}, {right, block.bottom()}}));
    const QColor line = faded(cueColor, isShown ? 1 : 0.6);
    painter.setPen(QPen(line, 1.5));
    painter.drawLine(block.topLeft(), block.bottomLeft());
    painter.drawLine(block.bottomLeft(), grip);
    painter.setBrush(isShown ? line : theme::well);
    painter.drawEllipse(grip, 3, 3);

    // Clear of the ramp where there is room.
    const double nameWidth = fontMetrics().horizontalAdvance(cue.name);
    const double left = std::max({block.left(), margin, std::min(grip.x(), block.right() - nameWidth - 14)}) + 7;
    const QRectF room(QPointF(left, block.center().y() - 4), block.bottomRight());
    painter.setPen(isShown ? theme::text : theme::mutedText);
    painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(cue.name, Qt::ElideRight, static_cast<int>(room.width())));
}

} // namespace lampwright
