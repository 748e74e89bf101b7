#pragma once

#include <QDialog>
#include <QFormLayout>

class QPushButton;

namespace lampwright {

/// A form above Cancel and one default button.
class OptionsDialog : public QDialog {
public:
    OptionsDialog(QWidget* parent, const QString& title, const QString& acceptText);

    QFormLayout& form() const { return *m_form; }
    QPushButton& acceptButton() const { return *m_accept; }

private:
    QFormLayout* m_form = new QFormLayout;
    QPushButton* m_accept;
};

} // namespace lampwright
