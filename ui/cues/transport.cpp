#include "ui/cues/transport.h"

#include "render/scene/playback.h"

#include <QMouseEvent>
#include <QWidget>

namespace lampwright {

Transport::Transport(Document& document, QWidget& viewport, QObject* parent) : QObject(parent), m_document(document)
{
    m_ticks.setInterval(16);
    m_ticks.setTimerType(Qt::PreciseTimer);
    connect(&m_ticks, &QTimer::timeout, this, &Transport::tick);
    connect(&document, &Document::gestureChanged, this, &Transport::pause);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &Transport::pause);
    // Whoever else moves the playhead takes it over.
    connect(&document, &Document::playheadMoved, this, [this] {
        if (m_document.time() != m_lastShown)
            pause();
    });
    viewport.installEventFilter(this);
}

void Transport::play()
{
    if (isPlaying() || m_document.scene().cues.empty())
        return;
    m_document.commitGesture();
    const double now = m_document.time().value_or(0);
    m_startSeconds = now < showLength(m_document.scene()) ? now : 0;
    m_clock.start();
    m_ticks.start();
    emit playingChanged();
    tick();
}

void Transport::pause()
{
    if (!isPlaying())
        return;
    m_ticks.stop();
    emit playingChanged();
}

void Transport::step(int direction)
{
    pause();
    std::vector<Id> looks{0};
    std::ranges::transform(cuesInOrder(m_document.scene()), std::back_inserter(looks), &Item::id);
    const std::ptrdiff_t place = std::ranges::find(looks, m_document.editedCue()) - looks.begin();
    m_document.showCue(looks[std::clamp<std::ptrdiff_t>(place + direction, 0, std::ssize(looks) - 1)]);
}

// A gizmo takes its lights as they are at the press, so they must not move on from there. Orbiting may go on.
bool Transport::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::MouseButtonPress) {
        const auto* mouse = static_cast<QMouseEvent*>(event);
        if (mouse->button() == Qt::LeftButton && !mouse->modifiers().testFlag(Qt::AltModifier))
            pause();
    }
    return false;
}

void Transport::tick()
{
    const std::vector<const Cue*> cues = cuesInOrder(m_document.scene());
    const double length = showLength(m_document.scene());
    // A last cue that snaps would never be seen in a loop, so it holds for a second.
    const double period = std::max(length, cues.back()->time + 1);
    double seconds = m_startSeconds + static_cast<double>(m_clock.elapsed()) / 1000;
    if (m_loops && seconds >= period) {
        m_startSeconds = seconds = std::fmod(seconds, period);
        m_clock.start();
    }
    const bool hasEnded = !m_loops && seconds >= length;
    m_lastShown = hasEnded ? length : seconds;
    m_document.showTime(*m_lastShown);
    if (hasEnded)
        pause();
}

} // namespace lampwright
