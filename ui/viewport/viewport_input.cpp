#include "ui/viewport/view_controller.h"
#include "ui/viewport/viewport.h"

#include <QAction>
#include <QKeyEvent>

namespace lampwright {
namespace {

// The drag, in pixels, that one notch of a wheel (120) and a pinch to twice the size stand for.
constexpr double zoomPixelsPerNotch = 36;
constexpr double zoomPixelsPerPinch = 230;

dvec2 pixelFrom(const QPointF& position)
{
    return {position.x(), position.y()};
}

} // namespace

Pointer Viewport::pointerAt(const QPointF& position, Qt::KeyboardModifiers modifiers) const
{
    const bool control = modifiers.testFlag(Qt::ControlModifier);
    // The mouse names a pixel by its corner, and means its middle.
    return {.pixel = pixelFrom(position) + 0.5 / devicePixelRatio(),
            .shift = modifiers.testFlag(Qt::ShiftModifier),
            .control = control,
            .alt = modifiers.testFlag(Qt::AltModifier),
            .snaps = m_snapAction->isChecked() != control};
}

bool Viewport::event(QEvent* event)
{
    switch (event->type()) {
    case QEvent::ShortcutOverride:
        // No shortcut may delete or undo what is being dragged.
        if (const auto& key = *static_cast<QKeyEvent*>(event);
            !m_controller->isDragging() && key.key() != Qt::Key_Escape && !m_controller->toolTakes(key))
            break;
        event->accept();
        return true;
    case QEvent::NativeGesture:
        if (const auto* gesture = static_cast<QNativeGestureEvent*>(event);
            gesture->gestureType() == Qt::ZoomNativeGesture) {
            m_controller->scroll(Motion::Zoom, pixelFrom(gesture->position()),
                                 {0, -zoomPixelsPerPinch * gesture->value()});
            return true;
        }
        break;
    case QEvent::WindowDeactivate:
        m_controller->cancelDrag();
        break;
    case QEvent::Show:
        QTimer::singleShot(0, this, &Viewport::refresh);
        break;
    default:
        break;
    }
    return QOpenGLWidget::event(event);
}

void Viewport::mousePressEvent(QMouseEvent* event)
{
    if (event->button() & (Qt::LeftButton | Qt::MiddleButton | Qt::RightButton))
        m_controller->press(pointerAt(event->position(), event->modifiers()), event->button());
}

void Viewport::mouseMoveEvent(QMouseEvent* event)
{
    const Pointer pointer = pointerAt(event->position(), event->modifiers());
    m_controller->move(pointer);
    emit pointerMoved(pointer.pixel);
}

void Viewport::mouseReleaseEvent(QMouseEvent* event)
{
    m_controller->release(pointerAt(event->position(), event->modifiers()), event->button());
}

void Viewport::leaveEvent(QEvent* /*event*/)
{
    m_controller->leave();
    emit pointerMoved({});
}

void Viewport::wheelEvent(QWheelEvent* event)
{
    const Pointer pointer = pointerAt(event->position(), event->modifiers());
    // Only a trackpad scrolls in phases.
    const bool isTrackpad = event->phase() != Qt::NoScrollPhase;
    const dvec2 travel =
        isTrackpad ? pixelFrom(event->pixelDelta()) : pixelFrom(event->angleDelta()) * zoomPixelsPerNotch / 120.0;
    if (travel == dvec2(0))
        return;
    if (pointer.shift)
        m_controller->scroll(Motion::Pan, pointer.pixel, travel);
    else if (!pointer.control && (isTrackpad || travel.y == 0))
        m_controller->scroll(Motion::Orbit, pointer.pixel, travel);
    else
        m_controller->scroll(Motion::Zoom, pointer.pixel, -travel);
}

void Viewport::keyPressEvent(QKeyEvent* event)
{
    if (m_controller->toolTakes(*event))
        return m_controller->giveToTool(*event);
    if (event->key() == Qt::Key_Escape)
        escape();
    else
        followModifiers(*event);
    event->setAccepted(event->key() == Qt::Key_Escape || m_controller->isDragging());
}

void Viewport::followModifiers(const QKeyEvent& event)
{
    // Only a press takes effect at once: a key that is let go just before the button keeps what it did.
    std::optional<Pointer> pointer = m_controller->pointer();
    if (!pointer || !m_controller->isDragging())
        return;
    if (event.key() == Qt::Key_Control) {
        pointer->control = true;
        pointer->snaps = !m_snapAction->isChecked();
    }
    pointer->shift = pointer->shift || event.key() == Qt::Key_Shift;
    m_controller->move(*pointer);
}

void Viewport::leaveTool()
{
    m_gizmoAction->setChecked(true);
}

void Viewport::escape()
{
    if (m_controller->isDragging())
        m_controller->cancelDrag();
    else if (isSteering())
        setSteering(false);
    else if (m_controller->viewLight())
        m_controller->lookThrough(0);
    else if (!m_gizmoAction->isChecked())
        leaveTool();
    else if (viewedCamera())
        lookThrough(0);
    else
        m_document.select({});
}

} // namespace lampwright
