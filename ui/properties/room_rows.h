#pragma once

#include "ui/properties/pages.h"

// Rows that need more of the scene than their own subject.

namespace lampwright {

/// A target that is not stated says what the room's use asks for.
void showTargetsOfUse(Section& section, const Room& room);

/// For each of the room's openings.
void addOpeningRows(Section& section, const Room& room);

/// The lights' height above the floor of their room, after their position.
void addHeightRow(Section& section, const std::function<const Light*(const Scene&, size_t)>& lightIn);

} // namespace lampwright
