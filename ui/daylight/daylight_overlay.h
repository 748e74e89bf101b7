#pragma once

#include "render/design/daylight/daylight_study.h"
#include "render/report/daylight_maps.h"

namespace lampwright {

class Overlay;
struct ToolContext;

/// The cells of the rooms and grids on the present storey, and their legend. They are pale unless `isCurrent`.
void drawDaylightMap(Overlay& overlay, const ToolContext& context, const DaylightStudy& study, const DaylightMap& map,
                     bool isCurrent);

} // namespace lampwright
