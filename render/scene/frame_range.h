#pragma once

namespace lampwright {

/// Frames of a show, with both ends. Frame n shows the time n / perSecond.
struct FrameRange {
    int first = 0;
    int last = 0;
    double perSecond = 24;

    int count() const { return last - first + 1; }
    double secondsOf(int frame) const { return frame / perSecond; }
};

} // namespace lampwright
