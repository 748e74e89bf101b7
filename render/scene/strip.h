#pragma once

#include "render/scene/layout.h"

// An LED strip is a layout of shape Strip, "path" in files. Each straight stretch is a thin area light that lies along
// its `across`, and the lights alone say where the strip runs, so whatever moves them moves it.

namespace lampwright {

struct StripCorner {
    dvec3 position{0};
    dvec3 facing{0, -1, 0}; ///< The way that the strip shines there.
};

/// Adds `strip` with a light from each corner to the next. Corners that lie on the one before are passed over; with
/// fewer than two left, nothing is added.
void addStrip(Scene& scene, Layout strip, const std::vector<StripCorner>& corners);

/// The ends of its stretches, in order. Those that meet count once.
std::vector<StripCorner> cornersOf(const Layout& strip, const Scene& scene);

/// Along all its stretches, in metres.
double lengthOf(const Layout& strip, const Scene& scene);

/// The strip's lights that end at `from`, changed to end at `to`. None if that would leave one without length.
std::vector<Light> withCornerMoved(const Layout& strip, const Scene& scene, const dvec3& from, const dvec3& to);

/// Gives a stretch the flux and power of its length.
void rateStretch(Light& stretch, const Layout& strip);

} // namespace lampwright
