#pragma once

#include "render/scene/error.h"

#include <QStringList>

namespace lampwright {

/// Of well-known formats that are not read.
QStringList unreadSuffixes();

/// Names the format that the path's suffix stands for, and those that are read.
Error unreadFormat(const QString& path);

/// Throws that for a file whose name and first bytes both say that it is no project.
void requireProjectFormat(const QString& path);

} // namespace lampwright
