#pragma once

#include "ui/widgets/binding.h"

#include <QAbstractButton>

namespace lampwright {

/// A linear colour as on screen; invalid for any other value.
QColor swatchColor(const Value& value);

/// Runs a picker whose colour shows live, and which ends in one undo step or none.
void pickColor(QWidget& window, Document& document, const Binding& binding);

/// A swatch of a linear colour, which opens the picker.
class ColorButton : public QAbstractButton {
public:
    /// `binding` must outlive the button.
    ColorButton(Document& document, const Binding& binding);

    void refresh();
    QSize sizeHint() const override { return {26, 22}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Document& m_document;
    const Binding& m_binding;
    QColor m_color; ///< Invalid where the subjects differ.
};

} // namespace lampwright
