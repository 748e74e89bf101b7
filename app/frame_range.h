#pragma once

#include "app/command.h"
#include "render/scene/frame_range.h"

namespace lampwright {

/// What `--frames A:B --fps N` asks for; nothing without `--frames`. Throws UsageError.
std::optional<FrameRange> frameRangeOf(const Arguments& arguments);

} // namespace lampwright
