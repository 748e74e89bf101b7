#include "ui/widgets/line_field.h"

#include <QKeyEvent>
#include <QMainWindow>

namespace lampwright {

LineField::LineField()
{
    setContextMenuPolicy(Qt::NoContextMenu);
}

void LineField::refresh()
{
    if (isModified())
        return;
    const auto [shown, placeholder] = content();
    setPlaceholderText(placeholder);
    if (shown == text())
        return;
    setText(shown);
    if (hasFocus())
        selectAll();
    else
        setCursorPosition(0);
}

QSize LineField::sizeHint() const
{
    return {36, 22};
}

bool LineField::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool isHistory = key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo) ||
                               key->keyCombination() == (Qt::CTRL | Qt::Key_Y);
        if (isHistory && !isModified())
            return false;
        if (key->key() == Qt::Key_Escape) {
            event->accept();
            return true;
        }
    }
    return QLineEdit::event(event);
}

void LineField::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        commit();
        selectAll();
        // So that the next key is a shortcut again.
        if (const auto* editor = qobject_cast<QMainWindow*>(window()))
            editor->centralWidget()->setFocus();
    } else if (event->key() == Qt::Key_Escape) {
        setModified(false);
        clearFocus();
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void LineField::focusInEvent(QFocusEvent* event)
{
    QLineEdit::focusInEvent(event);
    refresh();
}

void LineField::focusOutEvent(QFocusEvent* event)
{
    QLineEdit::focusOutEvent(event);
    commit();
}

void LineField::commit()
{
    if (isModified()) {
        setModified(false);
        applyText(text().trimmed());
    }
    refresh();
}

} // namespace lampwright
