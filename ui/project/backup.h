#pragma once

#include "render/scene/scene.h"
#include "ui/project/origin.h"

#include <QDateTime>
#include <QLockFile>

namespace lampwright {

/// One editor's copy of its unsaved work: a project file, a note of its origin, and a lock that is held for as long as
/// that editor runs. The files outlive this object unless they are discarded.
class Backup {
public:
    /// A place of its own, with nothing in it yet.
    static std::shared_ptr<Backup> create();
    /// The backups whose editors have ended, newest first. They are locked for as long as they are held.
    static std::vector<std::shared_ptr<Backup>> abandoned();

    /// `stem` is the path of its files, without their suffixes.
    explicit Backup(const QString& stem);

    QString scenePath() const { return m_stem + ".lamp"; }
    Origin origin() const;
    /// Those of the scene's files that were not outside its project. All are outside the backup's folder.
    QStringList trustedFiles() const;
    QDateTime time() const;

    /// Throws Error.
    void write(const Scene& scene, const Origin& origin);
    void discard();

private:
    QString originPath() const { return m_stem + ".json"; }

    QString m_stem;
    QLockFile m_lock;
};

} // namespace lampwright
