#pragma once

#include <QLineEdit>

namespace lampwright {

/// A one-line editor that applies what was typed on Enter or on losing focus, and drops it on Escape. While nothing is
/// typed, Undo and Redo reach the document.
class LineField : public QLineEdit {
public:
    /// Shows the document's value, unless something is being typed.
    void refresh();

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    LineField();

    struct Content {
        QString text;
        QString placeholder;
    };
    virtual Content content() const = 0;
    virtual void applyText(const QString& typed) = 0;

    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

    void commit();
};

} // namespace lampwright
