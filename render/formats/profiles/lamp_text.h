#pragma once

#include "render/scene/photometry.h"

namespace lampwright {

/// Sets the temperature and colour rendering from the fields meant for them, as makers fill those in ("3000K",
/// "ww/3000", "830", "1B", "Ra > 80"), or else from a description ("T5 28W/840", "LED 2700K CRI 90"). Whatever is not
/// stated, or has several values as tunable white does, is left as it is.
void takeLampColor(Photometry& table, const QString& temperature, const QString& rendering,
                   const QString& description = {});

} // namespace lampwright
