#pragma once

#include "render/scene/photometry.h"

#include <QStringList>

namespace lampwright {

/// The lower-case suffixes of photometric files.
QStringList profileSuffixes();

/// Reads IES LM-63 or, where `path` ends in .ldt, EULUMDAT. Throws Error, naming `path`.
Photometry parseProfile(const QByteArray& bytes, const QString& path);

} // namespace lampwright
