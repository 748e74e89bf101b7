#include "ui/project/outside_files.h"

#include "ui/widgets/options_dialog.h"
#include "ui/widgets/small_parts.h"

#include <QCryptographicHash>
#include <QDir>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>

namespace lampwright {
namespace {

QString agreementKey(const QString& projectPath)
{
    const QByteArray real = QFileInfo(projectPath).canonicalFilePath().toUtf8();
    return "agreed/" + QCryptographicHash::hash(real, QCryptographicHash::Sha256).toHex();
}

bool agreesTo(QWidget* window, const QStringList& paths, Taking taking)
{
    OptionsDialog dialog(window, "Files from Outside the Project", "Include Them");
    QLabel* advice = plainLabel(
        QString("The scene names these files, which lie outside its folder and which you did not choose. They would be "
                "%1. Include them only if whoever gets it may have them.")
            .arg(taking == Taking::Images ? "shown in the picture" : "copied into the new file"));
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

} // namespace

void Agreements::open(const QString& projectPath)
{
    m_projectPath = projectPath;
    m_paths =
        QFileInfo::exists(projectPath) ? QSettings().value(agreementKey(projectPath)).toStringList() : QStringList();
}

void Agreements::keep(const QString& projectPath, const Scene& scene)
{
    m_projectPath = projectPath;
    add(trustedFiles(scene));
}

std::optional<Scene> Agreements::ask(QWidget* window, const Scene& scene, Taking taking)
{
    if (const QStringList paths = outsideFiles(appliedTo(scene), taking); !paths.isEmpty()) {
        if (!agreesTo(window, paths, taking))
            return {};
        add(paths);
    }
    return appliedTo(scene);
}

void Agreements::add(const QStringList& paths)
{
    m_paths << paths;
    m_paths.removeDuplicates();
    if (!m_paths.isEmpty() && QFileInfo::exists(m_projectPath))
        QSettings().setValue(agreementKey(m_projectPath), m_paths);
}

} // namespace lampwright
