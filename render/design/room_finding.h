#pragma once

#include "render/scene/error.h"
#include "render/scene/scene.h"

// Finds rooms in a scene's plans and models. A search takes a moment, is safe from any thread, and throws Error where a
// drawing is too intricate.

namespace lampwright {

/// The room round a point on or above its floor: drawn on a plan, stated by a building's file, or else enclosed by
/// objects. Rooms that the scene has already are not looked at.
std::optional<Room> roomRound(const Scene& scene, const dvec3& point, const Progress& progress = {});

struct FoundRooms {
    std::vector<Room> rooms; ///< With names that are free in the scene.
    QStringList warnings;
};

/// All that the scene's plans show and its buildings' files state, less those that it has already.
FoundRooms newRoomsIn(const Scene& scene, const Progress& progress = {});

/// The scene's room that takes up the place of this one, or null.
const Room* roomInPlaceOf(const Room& room, const std::vector<Room>& rooms);

/// The nearest end or corner of a line on the drawings that are on.
std::optional<dvec2> planCornerNear(const Scene& scene, const dvec2& point, double reach);

/// Looks down into the lowest storey, through a level cut under its ceiling. There must be a room.
Camera cameraInto(const std::vector<Room>& rooms, Camera camera);

/// Looks straight down on the plan.
Camera cameraOver(const Underlay& underlay, Camera camera, double aspect = 4.0 / 3);

} // namespace lampwright
