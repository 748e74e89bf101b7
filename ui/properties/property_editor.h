#pragma once

#include "ui/properties/binding.h"

#include <QWidget>

class QHBoxLayout;

namespace lampwright {

class Workbench;

/// The controls of one row, chosen by the property's kind. They are named after the binding: "light.cone",
/// "light.position.0", and "light.range.set" for the checkbox of an optional value.
class PropertyEditor : public QWidget {
public:
    PropertyEditor(Workbench& workbench, Binding binding);

    void refresh();

private:
    void addControl(QWidget* control, const QString& suffix, const std::function<void()>& refresh, int stretch = 1);
    /// `stateOf` gives a subject's state, and `valueFor` its value once switched.
    void addCheckBox(const QString& suffix, const std::function<bool(const Value&)>& stateOf,
                     const std::function<Value(bool on, size_t subject)>& valueFor);
    void addNumbers(int count);
    void addChoice();

    Document& m_document;
    const Binding m_binding;
    QHBoxLayout* m_row;
    std::vector<std::function<void()>> m_refreshers;
};

} // namespace lampwright
