#pragma once

#include "ui/main_window.h"

#include <QAction>

#include <random>

namespace lampwright::test {

/// Uses a window at random: its commands, and the mouse and keyboard on whatever widgets it shows. It knows no feature
/// by name, so it reaches new ones too. It answers every dialog and menu, but never lets a file be chosen.
class Monkey {
public:
    Monkey(MainWindow& window, unsigned seed);

    void takeStep();
    /// Leaves whatever field, menu or drag it was in.
    void letGo();

private:
    int below(qsizetype count) { return static_cast<int>(m_random() % count); }
    template <typename List>
    auto anyOf(const List& list)
    {
        return list[below(std::ssize(list))];
    }
    QPoint anyPointOf(const QWidget& widget);
    Qt::KeyboardModifiers anyModifiers();
    QWidget* anyControl(const char* className = "QWidget");

    void runCommand();
    void selectItems();
    void click(QWidget& widget);
    void drag(QWidget& widget);
    void typeInto(QWidget& widget);
    void pressKey();
    void walkHistory();
    void moveDock();
    void answerPopups();
    void answer(QDialog& dialog);

    MainWindow& m_window;
    std::mt19937 m_random;
    std::mt19937 m_answers; ///< Apart, since a timer decides when these are drawn.
    QTimer m_popupWatch;
};

} // namespace lampwright::test
