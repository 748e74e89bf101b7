#pragma once

#include "render/scene/light.h"

namespace lampwright {

/// "spot" as "Spot".
QString capitalised(QString word);

/// "1 light", "2 lights".
QString counted(size_t count, const QString& noun);

/// As in the project file; also the name of its icon.
QString typeName(LightType type);

/// In metres, or in millimetres where that reads better.
QString lengthText(double metres);

} // namespace lampwright
