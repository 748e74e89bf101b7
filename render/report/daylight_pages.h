#pragma once

#include "render/design/daylight/daylight_study.h"
#include "render/report/sheet.h"

namespace lampwright {

/// The figures, the lamps' energy, and the maps and chart of each room and grid that daylight reaches.
Pages daylightPages(const Scene& scene, const DaylightStudy& study, const QSizeF& paper);

} // namespace lampwright
