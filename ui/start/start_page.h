#pragma once

#include <QFrame>

#include <functional>

class QBoxLayout;

namespace lampwright {

class Workbench;
struct Sample;

/// Covers the window below its menus until something is opened or changed, or Esc is pressed.
class StartPage : public QFrame {
public:
    StartPage(Workbench& workbench, const std::function<void(const Sample&)>& start);

    /// Adds a way to start that is no sample.
    void addLink(const QString& text, const QString& iconName, const std::function<void()>& run);
    void showWith(const QStringList& recentFiles, const std::function<void(const QString&)>& open);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void cover();

    Workbench& m_workbench;
    QBoxLayout* m_links;
    QBoxLayout* m_recent;
};

} // namespace lampwright
