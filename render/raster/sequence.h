#pragma once

#include "render/raster/still.h"

namespace lampwright {

/// Draws refined pictures of one view under changing lights. Surfaces, shadows and the sum of the lights that hold
/// still are kept from one to the next, yet each picture depends on its own arguments alone, to the last bit.
/// Use it on the GUI thread, or on one other thread that also calls finish().
class SequenceRenderer {
public:
    SequenceRenderer();
    ~SequenceRenderer();

    /// Throws Error without OpenGL 4.1, and Cancelled.
    void begin(const FrameRequest& request, const StillOptions& options = {}, const std::stop_token& stop = {});
    /// `next` is the same lights a frame later, which tells those that are worth keeping.
    void light(const std::vector<Light>& lights, const std::vector<Light>& next, const std::stop_token& stop = {});
    /// These show what light() drew last.
    Picture picture();
    QImage image(const Display& display);
    /// Lets go of all that begin() made.
    void finish();

private:
    struct Work;

    std::unique_ptr<QOffscreenSurface> m_surface;
    std::unique_ptr<Work> m_work;
};

/// The request at the few pixels that metering needs, and without the haze, which it leaves out.
FrameRequest thumbnailOf(FrameRequest request);

/// One display for a whole show, so that its fades are not metered away: that of its brightest look. `draw` gives the
/// picture under some lights.
Display meteredForShow(const FrameRequest& request, const std::function<Picture(const std::vector<Light>&)>& draw);

/// The same with the viewport engine, which is left finished.
Display meteredForShow(const FrameRequest& request, SequenceRenderer& renderer, const std::stop_token& stop = {});

} // namespace lampwright
