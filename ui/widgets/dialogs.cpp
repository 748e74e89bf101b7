#include "ui/widgets/dialogs.h"

#include "render/formats/profiles/profile.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

namespace lampwright {
namespace {

constexpr const char* lastFolderKey = "files/lastFolder";

QDir lastFolder()
{
    return {QSettings().value(lastFolderKey, QDir::currentPath()).toString()};
}

QStringList nameFilters(const std::vector<FileType>& types)
{
    QStringList filters;
    for (const FileType& type : types)
        filters << QString("%1 (*.%2)").arg(type.name, type.suffixes.join(" *."));
    return filters;
}

QString chosenPath(QFileDialog& dialog)
{
    dialog.resize(760, 480);
    const QString path = dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
    if (!path.isEmpty())
        QSettings().setValue(lastFolderKey, QFileInfo(path).absolutePath());
    return path;
}

} // namespace

QMessageBox::ButtonRole ask(QWidget* parent, const QString& question, const QString& detail,
                            const std::vector<Answer>& answers)
{
    QMessageBox box(QMessageBox::NoIcon, "Lampwright", question + "\n\n" + detail, QMessageBox::NoButton, parent);
    box.setTextFormat(Qt::PlainText);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    for (const Answer& answer : answers) {
        QPushButton* button = box.addButton(answer.text, answer.role);
        if (!box.defaultButton())
            box.setDefaultButton(button);
    }
    box.exec();
    return box.clickedButton() ? box.buttonRole(box.clickedButton()) : QMessageBox::RejectRole;
}

void showError(QWidget* parent, const QString& summary, const QString& detail)
{
    ask(parent, summary, detail, {{"OK", QMessageBox::RejectRole}});
}

bool FileType::matches(const QString& path) const
{
    return suffixes.contains(QFileInfo(splitVariant(path).file).suffix(), Qt::CaseInsensitive);
}

QString askOpenPath(QWidget* parent, const QString& title, const std::vector<FileType>& types, const QString& near)
{
    const QDir beside = QFileInfo(near).absoluteDir();
    const bool usable = !near.isEmpty() && !near.startsWith(':') && beside.exists();
    QFileDialog dialog(parent, title, (usable ? beside : lastFolder()).path());
    dialog.setFileMode(QFileDialog::ExistingFile);
    dialog.setNameFilters(nameFilters(types) << "All files (*)");
    return chosenPath(dialog);
}

QString askSavePath(QWidget* parent, const QString& title, const std::vector<FileType>& types,
                    const QString& suggestion)
{
    const QFileInfo start(lastFolder(), suggestion + '.' + types.front().suffixes.front());
    QFileDialog dialog(parent, title, start.absolutePath());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    // Asked below instead, once the name has its suffix.
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    dialog.setNameFilters(nameFilters(types));
    dialog.selectFile(start.fileName());
    QString path = chosenPath(dialog);
    if (path.isEmpty())
        return {};
    if (std::ranges::none_of(types, [&](const FileType& type) { return type.matches(path); })) {
        const qsizetype chosen = dialog.nameFilters().indexOf(dialog.selectedNameFilter());
        path += '.' + types[std::max<qsizetype>(chosen, 0)].suffixes.front();
    }
    const bool agreed = !QFileInfo::exists(path) ||
                        ask(parent, QString("Replace %1?").arg(QFileInfo(path).fileName()), "That file already exists.",
                            {{"Cancel", QMessageBox::RejectRole}, {"&Replace", QMessageBox::DestructiveRole}}) ==
                            QMessageBox::DestructiveRole;
    return agreed ? path : QString();
}

void finishTyping()
{
    if (auto* field = qobject_cast<QLineEdit*>(QApplication::focusWidget()); field && field->isModified())
        field->clearFocus();
}

} // namespace lampwright
