#pragma once

#include "render/formats/outside.h"

#include <QWidget>

namespace lampwright {

/// What this user has chosen or agreed to for one project. It is kept in the settings, where no project's author can
/// reach it.
class Agreements {
public:
    /// Starts anew, with what is remembered for that project. An untitled scene has no path.
    void open(const QString& projectPath);
    /// Remembers, for the project now at that path, all that is trusted in `scene`.
    void keep(const QString& projectPath, const Scene& scene);

    Scene appliedTo(const Scene& scene) const { return withAgreement(scene, m_paths); }
    /// The scene ready for such an output. Asks about any files that are still outside; nothing if the user declines.
    std::optional<Scene> ask(QWidget* window, const Scene& scene, Taking taking);

private:
    void add(const QStringList& paths);

    QString m_projectPath;
    QStringList m_paths;
};

} // namespace lampwright
