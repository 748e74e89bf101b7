#include "ui/project/outside_files.h"

#include "ui/widgets/outside_dialog.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>

namespace lampwright {
namespace {

QString agreementKey(const QString& projectPath)
{
    const QByteArray real = QFileInfo(projectPath).canonicalFilePath().toUtf8();
    return "agreed/" + QCryptographicHash::hash(real, QCryptographicHash::Sha256).toHex();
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
