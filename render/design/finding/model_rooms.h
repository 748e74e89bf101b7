#pragma once

#include "render/design/surface_finder.h"
#include "render/scene/error.h"
#include "render/scene/room.h"

namespace lampwright::finding {

/// The spaces that a placed model's file states, at the levels that it states. None if the model is tilted.
std::vector<Room> spacesOf(const Object& object);

/// Moves a space's floor and ceiling to the surfaces that it really has, where there are any near.
void fitToSurfaces(Room& space, const SurfaceFinder& surfaces);

/// From a level section through the objects above the point.
std::optional<Room> roomAmong(const std::vector<Object>& objects, const SurfaceFinder& surfaces, const dvec3& point,
                              const Progress& progress);

} // namespace lampwright::finding
