#include "ui/project/backup.h"

#include "render/formats/files.h"
#include "render/formats/outside.h"
#include "render/formats/project.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace lampwright {
namespace {

QDir backupFolder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave"};
}

QJsonObject noteAt(const QString& path)
{
    QFile file(path);
    return QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : "").object();
}

} // namespace

std::shared_ptr<Backup> Backup::create()
{
    return std::make_shared<Backup>(backupFolder().filePath(QUuid::createUuid().toString(QUuid::WithoutBraces)));
}

std::vector<std::shared_ptr<Backup>> Backup::abandoned()
{
    std::vector<std::shared_ptr<Backup>> backups;
    for (const QFileInfo& file : backupFolder().entryInfoList({"*.lamp"}, QDir::Files, QDir::Time)) {
        auto backup = std::make_shared<Backup>(file.dir().filePath(file.completeBaseName()));
        if (backup->m_lock.tryLock())
            backups.push_back(std::move(backup));
    }
    return backups;
}

Backup::Backup(const QString& stem) : m_stem(stem), m_lock(stem + ".lock")
{
    // Age never makes the lock stale; only the end of its process does.
    m_lock.setStaleLockTime(0);
}

QStringList Backup::trustedFiles() const
{
    return noteAt(originPath()).value("trusted").toVariant().toStringList();
}

Origin Backup::origin() const
{
    const QJsonObject note = noteAt(originPath());
    return {note["name"].toString(Origin().name), note["path"].toString(),
            QByteArray::fromHex(note["fingerprint"].toString().toLatin1())};
}

QDateTime Backup::time() const
{
    return QFileInfo(scenePath()).lastModified();
}

void Backup::write(const Scene& scene, const Origin& origin)
{
    const QString folder = QFileInfo(m_stem).path();
    if (!QDir().mkpath(folder) || !(m_lock.isLocked() || m_lock.tryLock()))
        throw Error(QString("%1 cannot be written to").arg(folder));
    const QJsonObject note{{"name", origin.name},
                           {"path", origin.path},
                           {"fingerprint", QString::fromLatin1(origin.fingerprint.toHex())},
                           {"trusted", QJsonArray::fromStringList(lampwright::trustedFiles(scene))}};
    writeFile(originPath(), QJsonDocument(note).toJson());
    writeProject(scene, scenePath());
}

void Backup::discard()
{
    QFile::remove(scenePath());
    QFile::remove(originPath());
}

} // namespace lampwright
