#pragma once

#include "render/design/proposal.h"

namespace lampwright {

/// What becomes of the lights that are already in a room.
enum class OtherLights {
    Replace, ///< Its grids are removed, and the rest switched off.
    Remove,
    Keep,
};

struct RoomFill {
    std::vector<Id> rooms;
    Light fixture;
    std::optional<double> height; ///< Of the fixtures above each floor; absent, they are on the ceiling.
    std::optional<double> tile;   ///< Of a ceiling grid that they are to sit in, in metres.
    OtherLights others = OtherLights::Replace;
};

/// Whether it asks for any lux.
bool canBeFilled(const Scene& scene, const Room& room);

/// In each room, even rows of the fewest fixtures that meet its targets. Daylight does not count towards them. Throws
/// Cancelled, and Error where there is nothing to fill. A room that cannot be filled is named among the shortfalls.
Proposal fillRooms(const Scene& scene, const RoomFill& fill, const Progress& progress = {});

} // namespace lampwright
