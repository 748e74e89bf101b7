#pragma once

#include "render/design/fitting.h"
#include "render/design/proposal.h"

namespace lampwright {

/// What becomes of the lights that are already in the room. Suns are always kept.
enum class OtherLights { SwitchOff, Remove, Keep };

struct RoomFill {
    RoomOutline room;
    Light fixture;     ///< One that hangs in the room by itself becomes the first of the grid; any other is copied.
    double height = 3; ///< Of the fixtures above the floor.
    Meter meter;       ///< With a lux target. It takes the place of the scene's meter of that id, or is added.
    OtherLights others = OtherLights::SwitchOff;
};

/// The scene's meter that covers most of the room's floor, or else a new work plane.
Meter meterForRoom(const Scene& scene, const RoomOutline& room);

/// Where the fixture hangs, if that is in the room, plumb and clear of the ceiling; else on the ceiling.
double usualHeight(const Light& fixture, const RoomOutline& room);

/// The even grid of the fewest fixtures that meets the meter's target, as measured with bounce. Daylight does not count
/// towards it. Throws Cancelled, and Error where no count would do.
Proposal fillRoom(const Scene& scene, const RoomFill& fill, const Progress& progress = {});

} // namespace lampwright
