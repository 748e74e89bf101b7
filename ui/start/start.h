#pragma once

#include <QStringList>

#include <functional>

namespace lampwright {

class Workbench;

/// What the start page needs of the project.
struct ProjectAccess {
    std::function<void(const QString& path)> open;
    std::function<QString()> openName; ///< That of a sample is its file's.
    std::function<QStringList()> recentFiles;
};

/// The start page, the samples and lessons, and the choice of trade. It arranges the others, so it comes last.
void installStart(Workbench& workbench, const ProjectAccess& project);

} // namespace lampwright
