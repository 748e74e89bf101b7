#pragma once

#include "render/scene/light.h"

namespace lampwright {

/// "spot" as "Spot".
QString capitalised(QString word);

/// "1 light", "2 lights".
QString counted(size_t count, const QString& noun);

/// As in the project file; also the name of its icon.
QString typeName(LightType type);
QString typeName(const Light& light);

/// The same, but "disc" or "tube" for an area light of that shape.
QString kindName(const Light& light);

/// In metres, or in millimetres where that reads better.
QString lengthText(double metres);

} // namespace lampwright
