#pragma once

#include "ui/widgets/binding.h"

#include <QWidget>

class QHBoxLayout;

namespace lampwright {

/// The controls of one row, chosen by the property's kind. They are named after the binding: "light.cone",
/// "light.position.0", and "light.range.set" for the checkbox of an optional value.
class PropertyEditor : public QWidget {
public:
    PropertyEditor(Document& document, Binding binding);

    const Binding& binding() const { return m_binding; }
    void refresh();

    /// Takes a control that has a refresh() of its own. A linked file gets none but by this, since reading one takes
    /// the window's jobs.
    template <typename Control>
    void addField(Control* control, int stretch = 1)
    {
        addControl(control, {}, [control] { control->refresh(); }, stretch);
        control->refresh();
    }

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
