#pragma once

#include <QComboBox>
#include <QWheelEvent>

namespace lampwright {

/// Leaves the wheel to the panel, so that scrolling past it changes nothing.
class ChoiceBox : public QComboBox {
public:
    ChoiceBox()
    {
        setFocusPolicy(Qt::StrongFocus);
        setMaxVisibleItems(20);
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace lampwright
