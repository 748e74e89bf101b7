#pragma once

#include "render/raster/sequence.h"
#include "render/scene/frame_range.h"
#include "render/trace/traced_still.h"

namespace lampwright {

struct ShowOptions {
    FrameRange frames;
    bool isTraced = false;
    StillOptions viewport;
    TracedStillOptions tracing; ///< Its `forTheEye` holds for both engines.
};

/// Plays a scene's cues into pictures, all with one exposure. Create and destroy it on the GUI thread; render() may run
/// on any one thread.
class ShowRenderer {
public:
    using Take = std::function<void(int frame, const std::shared_ptr<const Still>& still)>;

    /// Only the viewport engine needs a display.
    explicit ShowRenderer(const ShowOptions& options);
    ~ShowRenderer();

    /// Gives `take` the frames in order. Throws Error and Cancelled.
    void render(const FrameRequest& request, const Take& take, const Progress& progress = {});

private:
    /// Gives the picture under some lights, which become `next` a frame later.
    using Drawer = std::function<Still(const std::vector<Light>& lights, const std::vector<Light>& next,
                                       const Progress& progress)>;

    Drawer tracedFrames(const FrameRequest& request, const std::stop_token& stop) const;
    Drawer directFrames(const FrameRequest& request, const std::stop_token& stop);
    Drawer bouncedFrames(FrameRequest request, const std::stop_token& stop);

    ShowOptions m_options;
    std::optional<SequenceRenderer> m_sequence;
    std::unique_ptr<QOffscreenSurface> m_surface;
};

} // namespace lampwright
