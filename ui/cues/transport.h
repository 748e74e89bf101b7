#pragma once

#include "ui/document.h"

#include <QElapsedTimer>
#include <QTimer>

namespace lampwright {

/// Moves the document's playhead with the clock. It pauses as soon as anything is edited.
class Transport : public QObject {
    Q_OBJECT

public:
    Transport(Document& document, QWidget& viewport, QObject* parent);

    bool isPlaying() const { return m_ticks.isActive(); }
    /// From the playhead, or from the start where that is at the end.
    void play();
    void pause();
    void setLooping(bool loops) { m_loops = loops; }
    /// Shows the look of the next cue (1) or of the one before (-1), which for the first is the base scene.
    void step(int direction);

signals:
    void playingChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void tick();

    Document& m_document;
    QTimer m_ticks;
    QElapsedTimer m_clock;
    double m_startSeconds = 0;
    std::optional<double> m_lastShown;
    bool m_loops = false;
};

} // namespace lampwright
