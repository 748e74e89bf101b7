#pragma once

#include <optional>

namespace lampwright {

/// How much less a source glares for lying off the line of sight. Both are offsets over its distance ahead. Nothing
/// where it is too far off to count.
std::optional<double> positionIndex(double side, double up);

} // namespace lampwright
