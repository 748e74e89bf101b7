#pragma once

#include "render/design/surface_finder.h"
#include "render/scene/scene.h"

// Finds the flat faces and rooms that meters are fitted to.

namespace lampwright {

/// Metres above the floor.
inline constexpr double workPlaneHeight = 0.8;

/// A rectangle of floor between walls or, where there are none, up to the floor's edges.
struct RoomOutline {
    dvec3 centre{0}; ///< On the floor.
    dvec3 across{1, 0, 0};
    dvec2 size{0};
    std::optional<double> height; ///< Absent without a ceiling.
};

/// The room that this surface lies in; nothing where there is no floor under it.
std::optional<RoomOutline> roomAt(const Scene& scene, const SurfaceFinder& surfaces, const Pick& surface);

/// As a room within the scene's own surfaces; 3 m high where it is open above.
Room roomFrom(const RoomOutline& found);

/// A grid over the room, less the band of half a metre along its walls that the standard leaves out.
Meter workPlaneOf(const RoomOutline& room);

/// A grid over the flat face round this point; a small one, for a view whose pixels are `pixel` metres wide
/// there, where the surface is curved.
Meter gridOnFace(const Scene& scene, const SurfaceFinder& surfaces, const Pick& surface, double pixel);

/// Axes on the surface that follow the edges of its object.
Aim faceAimOf(const Scene& scene, const Pick& surface);

/// A grid with a position and size that read well in a project file.
Meter tidyGrid(const dvec3& centre, const Aim& aim, const dvec2& size);

} // namespace lampwright
