#pragma once

namespace lampwright {

class Workbench;

/// The choice between the lit picture and false colour in lux or cd/m², and the legend.
void installFalseColor(Workbench& workbench);

} // namespace lampwright
