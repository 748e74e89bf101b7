#pragma once

#include <QStringList>

namespace lampwright {

/// Does what the arguments after the program's name ask, and returns the exit status.
int runCommandLine(const QStringList& arguments);

} // namespace lampwright
