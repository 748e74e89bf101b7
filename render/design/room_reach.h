#pragma once

#include "render/design/room_gauges.h"

#include <set>

namespace lampwright {

/// Where the light in a room can come from. It depends on the surfaces alone.
struct RoomReach {
    /// Follows paths out of the room, through whatever openings it has.
    RoomReach(const Scene& scene, const Room& room, const RayScene& rays);

    /// `homes` are those of the scene's lights.
    std::vector<Light> lightsAmong(const Scene& scene, const std::vector<Id>& homes) const;

    std::set<Id> rooms; ///< Itself too, and 0 for all that is in no room.
    Box bounds;         ///< Of the surfaces that the paths met.
};

/// For each light, the room that it is in, or 0.
std::vector<Id> homesOf(const Scene& scene);

} // namespace lampwright
