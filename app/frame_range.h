#pragma once

#include "app/command.h"

namespace lampwright {

/// The frames that `--frames A:B --fps N` asks for. Frame n shows the time n / fps.
struct FrameRange {
    int first = 0;
    int last = 0;
    double perSecond = 24;

    double secondsOf(int frame) const { return frame / perSecond; }
};

/// Nothing without `--frames`. Throws UsageError.
std::optional<FrameRange> frameRangeOf(const Arguments& arguments);

/// `path` with the number in place of the last run of # in its name, or else as four digits before its suffix.
QString numberedPath(const QString& path, int frame);

} // namespace lampwright
