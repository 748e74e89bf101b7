#pragma once

#include "render/scene/scene.h"
#include "render/trace/year/patch_walk.h"

namespace lampwright {

/// All that the daylight figures take from a scene's lights. Its time, kind of sky and dimmer play no part.
struct Site {
    /// From its sky; north also from a placed sun.
    explicit Site(const Scene& scene);

    double north = 0;
    double ground = usualGround;
    FileLink weather;

    bool operator==(const Site&) const = default;
};

/// The first that is on, or else the first; null without one.
const Light* mainSkyOf(const Scene& scene);

/// Sets a sky that has weather to the middle of that hour of the weather's year.
void moveToHour(Light& sky, int hour);
/// The one that such a sky stands in.
int hourOfYearOf(const Light& sky);

} // namespace lampwright
