#include "ui/widgets/outside_dialog.h"

#include "ui/widgets/options_dialog.h"
#include "ui/widgets/small_parts.h"

#include <QDir>
#include <QPlainTextEdit>
#include <QPushButton>

namespace lampwright {

bool agreesTo(QWidget* window, const QStringList& paths, Taking taking)
{
    OptionsDialog dialog(window, "Files from Outside the Project", "Include Them");
    QLabel* advice = plainLabel(
        QString("The scene names these files, which lie outside its folder and which you did not choose. They would be "
                "%1. Include them only if whoever gets it may have them.")
            .arg(taking == Taking::Images ? "shown in the picture" : "copied into the file"));
    advice->setWordWrap(true);
    auto* list = new QPlainTextEdit;
    list->setObjectName("outsideFiles");
    list->setAccessibleName("Files from outside the project");
    list->setReadOnly(true);
    list->setTabChangesFocus(true);
    list->setMaximumHeight(140);
    for (const QString& path : paths)
        list->appendPlainText(QDir::toNativeSeparators(path));
    dialog.form().addRow(advice);
    dialog.form().addRow(list);
    // An Enter that was meant for the dialog before must not agree.
    for (QPushButton* button : dialog.findChildren<QPushButton*>())
        button->setDefault(button != &dialog.acceptButton());
    dialog.setMinimumWidth(520);
    return dialog.exec() == QDialog::Accepted;
}

} // namespace lampwright
