#pragma once

#include <QString>

namespace lampwright {

/// Throws Error for a PLY, STL or IFC file that is cut short, of which Assimp would quietly read a part.
void checkComplete(const QByteArray& bytes, const QString& suffix);

} // namespace lampwright
