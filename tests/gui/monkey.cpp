#include "tests/gui/monkey.h"

#include "render/scene/item_kinds.h"
#include "ui/viewport/viewport.h"

#include <QtWidgets>

namespace lampwright::test {
namespace {

/// Where a widget's input comes from.
struct Spot {
    QPointer<QWindow> window;
    QPoint position;

    Spot(const QWidget& widget, const QPoint& point)
        : window(widget.window()->windowHandle()), position(widget.mapTo(widget.window(), point))
    {
    }
};

/// Through the event loop, so that the caller's timer is free to answer a dialog that the key opens.
void postKey(QWidget& window, Qt::Key key)
{
    QApplication::postEvent(window.focusWidget() ? window.focusWidget() : &window,
                            new QKeyEvent(QEvent::KeyPress, key, {}));
}

void collectCommands(const QList<QAction*>& actions, QList<QAction*>& commands)
{
    for (QAction* action : actions) {
        if (QMenu* menu = action->menu()) {
            emit menu->aboutToShow();
            collectCommands(menu->actions(), commands);
        } else if (action->isEnabled() && action->isVisible() && !action->isSeparator()) {
            commands << action;
        }
    }
}

} // namespace

Monkey::Monkey(MainWindow& window, unsigned seed) : m_window(window), m_random(seed), m_answers(seed)
{
    m_popupWatch.callOnTimeout([this] { answerPopups(); });
    m_popupWatch.start(5);
}

void Monkey::takeStep()
{
    // Without a graphics card, painting costs far more than all the rest.
    m_window.setUpdatesEnabled(below(12) == 0);
    const int choice = below(100);
    if (choice < 22)
        runCommand();
    else if (choice < 34)
        selectItems();
    else if (choice < 48)
        click(*anyControl());
    else if (choice < 56)
        drag(*anyControl());
    else if (choice < 68)
        drag(m_window.viewport());
    else if (choice < 84)
        typeInto(*anyControl(below(4) ? "QLineEdit" : "QWidget"));
    else if (choice < 90)
        pressKey();
    else if (choice < 96)
        walkHistory();
    else
        moveDock();
    QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    answerPopups();
}

void Monkey::letGo()
{
    QVERIFY(QTest::qWaitFor([] { return !QApplication::activePopupWidget() && !QApplication::activeModalWidget(); }));
    m_window.setUpdatesEnabled(true);
    m_window.viewport().setFocus();
    QApplication::processEvents();
}

QPoint Monkey::anyPointOf(const QWidget& widget)
{
    const QRect shown = widget.visibleRegion().boundingRect();
    return shown.topLeft() + QPoint{below(std::max(shown.width(), 1)), below(std::max(shown.height(), 1))};
}

Qt::KeyboardModifiers Monkey::anyModifiers()
{
    return below(4) ? Qt::NoModifier : anyOf(std::array{Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier});
}

/// A shown widget with none shown inside it. Each dock is as likely as any other, however many widgets it has.
QWidget* Monkey::anyControl(const char* className)
{
    QList<QWidget*> areas{m_window.centralWidget()};
    for (QDockWidget* dock : m_window.findChildren<QDockWidget*>())
        if (!dock->visibleRegion().isEmpty())
            areas << dock->widget() << dock->widget();
    std::ranges::shuffle(areas, m_random);
    for (const QScrollArea* scrolled : m_window.findChildren<QScrollArea*>())
        scrolled->verticalScrollBar()->setValue(below(scrolled->verticalScrollBar()->maximum() + 1));
    const auto isShown = [](const QWidget* widget) {
        return widget->isVisible() && !widget->visibleRegion().isEmpty();
    };
    for (const QWidget* area : areas) {
        QList<QWidget*> controls;
        for (QWidget* widget : area->findChildren<QWidget*>())
            if (widget->inherits(className) && isShown(widget) && widget->isEnabled() &&
                !qobject_cast<QLabel*>(widget) &&
                std::ranges::none_of(widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly), isShown))
                controls << widget;
        if (!controls.isEmpty())
            return anyOf(controls);
    }
    return &m_window.viewport();
}

/// The File menu would replace the scene, or end the program. The Window menu is left to moveDock().
void Monkey::runCommand()
{
    QList<QAction*> menus = m_window.menuBar()->actions();
    for (const MenuSection section : {MenuSection::FileOpen, MenuSection::WindowDocks, MenuSection::Help})
        menus.removeOne(m_window.menuOf(section)->menuAction());
    QList<QAction*> commands;
    collectCommands({anyOf(menus)}, commands);
    if (!commands.isEmpty())
        anyOf(commands)->trigger();
}

void Monkey::selectItems()
{
    const std::vector<Id> all = selectableIds(m_window.document().scene());
    std::vector<Id> ids;
    std::ranges::sample(all, std::back_inserter(ids), below(3) ? 1 : below(6), m_random);
    m_window.document().select(ids);
}

void Monkey::click(QWidget& widget)
{
    const Spot spot(widget, anyPointOf(widget));
    const int kind = below(8);
    if (kind == 0) {
        QTest::mouseDClick(spot.window, Qt::LeftButton, {}, spot.position);
    } else if (kind == 1) {
        const QPoint point = anyPointOf(widget);
        QContextMenuEvent event(QContextMenuEvent::Mouse, point, widget.mapToGlobal(point));
        QApplication::sendEvent(&widget, &event);
    } else {
        QTest::mouseClick(spot.window, Qt::LeftButton, anyModifiers(), spot.position);
    }
}

/// In the viewport it mostly starts near the selection, where the handles are. Some drags are interrupted.
void Monkey::drag(QWidget& widget)
{
    QPoint start = anyPointOf(widget);
    const Document& document = m_window.document();
    const Light* light =
        document.selection().empty() ? nullptr : findById(document.scene().lights, document.selection().back());
    if (&widget == &m_window.viewport() && light) {
        const Projection projection(document.scene().camera, {widget.width(), widget.height()});
        const dvec2 pixel = clamp(projection.pixelOf(light->position).value_or(dvec2(0)), 0.0, 1e4);
        const QPoint near = QPointF(pixel.x, pixel.y).toPoint() + QPoint{below(2) * below(60), -below(2) * below(60)};
        start = widget.rect().contains(near) ? near : start;
    }
    Spot spot(widget, start);
    const Qt::MouseButton button = below(6) ? Qt::LeftButton : Qt::MiddleButton;
    const Qt::KeyboardModifiers modifiers = anyModifiers();
    QTest::mousePress(spot.window, button, modifiers, spot.position);
    for (int move = 0; move < 2 && spot.window; ++move) {
        spot.position += {below(81) - 40, below(81) - 40};
        spot.position = {std::clamp(spot.position.x(), 1, spot.window->width() - 1),
                         std::clamp(spot.position.y(), 1, spot.window->height() - 1)};
        QTest::mouseMove(spot.window, spot.position);
        if (const int interruption = below(20); interruption < 3)
            interruption == 0 ? walkHistory() : interruption == 1 ? pressKey() : runCommand();
    }
    QTest::mouseRelease(spot.window ? spot.window.data() : m_window.windowHandle(), button, modifiers, spot.position);
}

void Monkey::typeInto(QWidget& widget)
{
    static constexpr std::array texts{"0",    "1",   "2",    "7",     "45",  "-3",  "0.5", "0,25", "1e9",
                                      "1e-9", "nan", "2*3+", "50 cm", "1/0", "<b>", "Key", "",     "%1"};
    const QPointer field(&widget);
    field->setFocus(Qt::TabFocusReason);
    if (auto* line = qobject_cast<QLineEdit*>(&widget))
        line->selectAll();
    for (const char character : QByteArrayView(anyOf(texts)))
        if (field && (field->inherits("QLineEdit") || field->inherits("QAbstractItemView")))
            QTest::keyClick(field, character);
    if (field)
        QTest::keyClick(field,
                        anyOf(std::array{Qt::Key_Return, Qt::Key_Return, Qt::Key_Tab, Qt::Key_Up, Qt::Key_Down}));
}

void Monkey::pressKey()
{
    static constexpr std::array keys{Qt::Key_Escape, Qt::Key_Delete, Qt::Key_Space, Qt::Key_Return, Qt::Key_F2,
                                     Qt::Key_Left,   Qt::Key_Right,  Qt::Key_Up,    Qt::Key_Down,   Qt::Key_Home};
    QTest::keyClick(m_window.windowHandle(), below(2) ? anyOf(keys) : static_cast<Qt::Key>(Qt::Key_A + below(26)));
}

void Monkey::walkHistory()
{
    QUndoStack& history = m_window.document().undoStack();
    for (int count = 1 + below(4); count > 0; --count)
        history.undo();
    for (int count = below(12); count > 0; --count)
        history.redo();
}

void Monkey::moveDock()
{
    const QList<QDockWidget*> docks = m_window.findChildren<QDockWidget*>();
    QDockWidget* dock = anyOf(docks);
    QDockWidget* other = anyOf(docks);
    const int choice = below(6);
    if (choice == 0) {
        dock->setFloating(!dock->isFloating());
    } else if (choice == 1) {
        dock->setFloating(false);
        m_window.addDockWidget(below(2) ? Qt::LeftDockWidgetArea : Qt::RightDockWidgetArea, dock);
    } else if (choice == 2 && dock != other && !dock->isFloating() && !other->isFloating()) {
        m_window.tabifyDockWidget(other, dock);
    }
    dock->setVisible(choice != 3);
    dock->raise();
}

void Monkey::answerPopups()
{
    QDrag::cancel();
    if (QWidget* popup = QApplication::activePopupWidget()) {
        for (auto count = m_answers() % 6; count > 0; --count)
            postKey(*popup, Qt::Key_Down);
        postKey(*popup, m_answers() % 4 ? Qt::Key_Return : Qt::Key_Escape);
    } else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
        answer(*dialog);
    }
}

/// One key at a time, so that a dialog that must first work something out is sometimes accepted and sometimes not.
void Monkey::answer(QDialog& dialog)
{
    if (auto* colors = qobject_cast<QColorDialog*>(&dialog))
        colors->setCurrentColor(QColor::fromRgb(static_cast<QRgb>(m_answers())));
    if (qobject_cast<QFileDialog*>(&dialog) || qobject_cast<QMessageBox*>(&dialog) || m_answers() % 32 == 0)
        postKey(dialog, Qt::Key_Escape);
    else
        postKey(dialog, m_answers() % 16 ? Qt::Key_Return : Qt::Key_Down);
}

} // namespace lampwright::test
