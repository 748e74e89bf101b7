#pragma once

#include "render/scene/error.h"
#include "render/scene/room.h"
#include "render/scene/underlay.h"

namespace lampwright::finding {

struct DrawnRoom {
    Room room;
    bool isDoubtful = false; ///< It is outdoors, or adds nothing sure to the rooms that the drawing outlines.
};

/// In the scene's plan, from the top of the sheet down. Those without a name are called "Room".
std::vector<DrawnRoom> roomsDrawnOn(const Underlay& underlay, const Progress& progress);

} // namespace lampwright::finding
