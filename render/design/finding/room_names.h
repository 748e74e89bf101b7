#pragma once

#include "render/scene/drawing.h"

namespace lampwright::finding {

/// Those that could name a room, each on one line: without areas, sizes, levels and long notes.
std::vector<Drawing::Label> namesAmong(const std::vector<Drawing::Label>& labels);

/// From the most prominent of those names inside the outline, and those stacked with it. Empty if there is none.
QString nameWithin(const Polygon& outline, const std::vector<Drawing::Label>& names);

/// The key of the use that a room's name plainly states, in English or German; or else nothing.
QString useCalled(const QString& name);

/// Whether it is that of a terrace, a porch or the like.
bool isOutdoorName(const QString& name);

} // namespace lampwright::finding
