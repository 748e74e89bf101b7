#pragma once

#include <QByteArray>
#include <QString>

namespace lampwright {

/// Where the open scene came from.
struct Origin {
    QString name = "Untitled"; ///< For the title bar, and to suggest file names.
    QString path;              ///< The project file that Save writes; empty for an untitled scene.
    QByteArray fingerprint;    ///< Of that file when it was last read or written.

    /// The project file at `path`, as it is now.
    static Origin ofProject(const QString& path);
    /// Whether saving would overwrite something that another program has written.
    bool hasChangedOnDisk() const;
};

} // namespace lampwright
