#pragma once

#include <QStatusBar>
#include <QTimer>

class QLabel;

namespace lampwright {

class Document;
class Jobs;
class Viewport;

/// The bottom line: the viewport's hint or a passing message, any running job, and the state of the picture.
class StatusLine : public QStatusBar {
public:
    StatusLine(const Document& document, const Viewport& viewport, Jobs& jobs);

    enum class Tone { News, Refusal };
    /// Takes the hint's place for a few seconds.
    void say(const QString& message, Tone tone = Tone::News);

private:
    QWidget* makeJobPanel(Jobs& jobs);
    void showPictureState(const Viewport& viewport);

    QLabel* m_hint;
    QLabel* m_message;
    QLabel* m_pictureState;
    QLabel* m_scope;
    QTimer m_messageTimer;
};

} // namespace lampwright
