#pragma once

#include "render/scene/picture.h"

namespace lampwright {

class Workbench;

/// A false colour picture for a file, with its legend in the corner.
QImage withLegend(const Picture& picture, const Display& display, bool bounced);

/// The choice between the lit picture and false colour in lux or cd/m², and the legend.
void installFalseColor(Workbench& workbench);

} // namespace lampwright
