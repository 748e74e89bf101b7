#pragma once

namespace lampwright {

class LiveMeters;
class Overlay;
struct ToolContext;

/// Each meter's reading and, for a grid, its isolines and as many of its values as there is room for. What a surface
/// hides is left out, unless the meter is selected. `brief` leaves out the values, as during a drag.
void drawReadings(Overlay& overlay, const ToolContext& context, const LiveMeters& meters, bool brief);

} // namespace lampwright
