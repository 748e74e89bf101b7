#pragma once

#include "render/scene/scene.h"
#include "render/trace/fixture_spots.h"

// Pictures on a clear background, for both engines.

namespace lampwright {

/// How much of each pixel is the subject's.
struct Matte {
    std::vector<float> alpha;
    std::vector<float> outline; ///< The same, with glass counted in full.

    /// The blur circle of a light is a glow, with no outline of its own.
    void add(std::span<const FixtureSpot> spots, bool areBlurred = false);
};

/// With no sky and no sun for the camera to see. They shine and are mirrored as before.
Scene withoutBackground(Scene scene);

/// As displayed(), with the edges of what burns out smoothed as smooth.frag does for the viewport.
QImage displayedSmoothly(const Picture& picture, const Display& display);

/// A premultiplied picture as on screen, with a straight alpha. That cannot add light to what is behind it, so glass
/// is made as much less clear as its highlights need.
QImage cutOut(const Picture& picture, const Matte& matte, const Display& display);

} // namespace lampwright
