#include "ui/looks/name_dialog.h"

#include "ui/widgets/options_dialog.h"

#include <QLineEdit>
#include <QPushButton>

namespace lampwright {

QString askForName(QWidget* parent, const QString& title, const QString& acceptText, const QString& suggestion)
{
    OptionsDialog dialog(parent, title, acceptText);
    auto* field = new QLineEdit(suggestion);
    field->setMinimumWidth(220);
    dialog.form().addRow("&Name", field);
    field->selectAll();
    field->setFocus();
    QObject::connect(field, &QLineEdit::textChanged, &dialog,
                     [&dialog](const QString& text) { dialog.acceptButton().setEnabled(!text.trimmed().isEmpty()); });
    return dialog.exec() == QDialog::Accepted ? field->text().trimmed() : QString();
}

} // namespace lampwright
