#pragma once

#include "ui/widgets/binding.h"
#include "ui/widgets/choice_box.h"

#include <QPushButton>

// Controls for properties that name other items. Each looks them up only when it is opened.

namespace lampwright {

/// Whether a text of that key is the name of an object, a light or a meter.
bool namesAnItem(const QString& key);

/// One of them, or none.
class NameBox : public ChoiceBox {
public:
    NameBox(Document& document, const Binding& binding);

    void refresh();
    void showPopup() override;

protected:
    void focusInEvent(QFocusEvent* event) override;

private:
    void listAll();

    Document& m_document;
    const Binding& m_binding;
};

/// Any number of objects, ticked in a menu.
class NamesButton : public QPushButton {
public:
    NamesButton(Document& document, const Binding& binding);

    void refresh();

private:
    void showNames();

    Document& m_document;
    const Binding& m_binding;
};

} // namespace lampwright
