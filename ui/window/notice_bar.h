#pragma once

#include <QFrame>

class QLabel;
class QToolButton;

namespace lampwright {

/// A strip above the viewport for warnings, which stay until they are dismissed and interrupt nothing.
class NoticeBar : public QFrame {
public:
    NoticeBar();

    /// Replaces what is shown. With no warnings the bar hides.
    void showWarnings(const QStringList& warnings);
    void dismissWarningsAbout(const QString& text);

private:
    void showAll();

    QStringList m_warnings;
    QLabel* m_excerpt;
    QToolButton* m_showAll;
};

} // namespace lampwright
