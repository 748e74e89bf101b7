#pragma once

#include <QString>

namespace lampwright {

/// Shows the editor on a project or model, or on the built-in sample where `path` is empty, until it is closed.
/// Needs a QApplication; returns the exit status.
int runEditor(const QString& path);

} // namespace lampwright
