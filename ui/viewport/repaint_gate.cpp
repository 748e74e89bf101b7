#include "ui/viewport/repaint_gate.h"

#include <QCoreApplication>

namespace lampwright {

RepaintGate::RepaintGate()
{
    m_patience.setSingleShot(true);
    m_patience.setInterval(60);
    m_patience.callOnTimeout(this, &RepaintGate::open);
}

void RepaintGate::close(QWidget* window)
{
    if (m_window)
        return;
    m_window = window;
    window->installEventFilter(this);
    m_patience.start();
}

void RepaintGate::open()
{
    m_patience.stop();
    QWidget* window = std::exchange(m_window, nullptr);
    if (!window)
        return;
    window->removeEventFilter(this);
    if (std::exchange(m_isHolding, false)) {
        // Sent, not posted: the next mouse move would close the gate on it again.
        QEvent request(QEvent::UpdateRequest);
        QCoreApplication::sendEvent(window, &request);
    }
}

bool RepaintGate::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const bool isRepaint = event->type() == QEvent::UpdateRequest;
    m_isHolding |= isRepaint;
    return isRepaint;
}

} // namespace lampwright
