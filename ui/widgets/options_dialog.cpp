#include "ui/widgets/options_dialog.h"

#include <QDialogButtonBox>
#include <QPushButton>

namespace lampwright {

OptionsDialog::OptionsDialog(QWidget* parent, const QString& title, const QString& acceptText)
    : QDialog(parent), m_accept(new QPushButton(acceptText))
{
    setWindowTitle(title);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_accept, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 16, 16, 12);
    column->setSpacing(10);
    column->addLayout(m_form);
    column->addWidget(buttons);
    m_accept->setDefault(true);
}

} // namespace lampwright
