#pragma once

#include <QPointer>
#include <QTimer>
#include <QWidget>

namespace lampwright {

/// Holds back a window's repaints for a moment while a frame is on its way, so that all are shown with it. Any repaint
/// makes Qt compose the whole window, which without a GPU takes longer than drawing the frame.
class RepaintGate : public QObject {
public:
    RepaintGate();

    void close(QWidget* window);
    /// Repaints what was held back.
    void open();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QPointer<QWidget> m_window;
    QTimer m_patience;
    bool m_isHolding = false;
};

} // namespace lampwright
