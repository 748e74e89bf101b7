#pragma once

#include "render/design/arrangements.h"
#include "render/design/room_check.h"

namespace lampwright {

/// Adds copies of the fixture, as one layout for each grid.
void addArrangement(Scene& scene, const Room& room, const Light& fixture, const Arrangement& arrangement);

struct FillOutcome {
    Arrangement arrangement;
    bool isEven = false; ///< It met every target but perhaps glare and power.
};

/// The arrangement of the fewest fixtures that meets the room's targets among the scene's other lights, suns apart; or
/// else the fewest that meets most kinds of them. The fixture is at its height, and turned as it will hang. Throws
/// Cancelled, and Error where none fits or gives light.
FillOutcome fewestFor(const Scene& scene, const Room& room, const Light& fixture, std::optional<double> tile,
                      const std::stop_token& stop);

} // namespace lampwright
