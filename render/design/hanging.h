#pragma once

#include "render/design/surface_finder.h"
#include "render/scene/scene.h"
#include "render/scene/strip.h"

namespace lampwright {

/// The name that a light of this profile starts with: the product's where that is short, else the file's.
QString luminaireName(const FileLink& profile);

/// A luminaire of that profile, which is not yet anywhere.
Light luminaireOf(const FileLink& profile);

/// A luminaire for that place. It hangs from the ceiling there, clear of a wall and with C0 towards it. The library's
/// aimed fixtures stand off and point at it instead, as far as suits a view that spans `viewHeight` metres.
Light luminaireFor(const Scene& scene, const SurfaceFinder& surfaces, const FileLink& profile, const Pick& place,
                   double viewHeight);

/// Makes luminaires of these lights, with the file's own output and opening. Aim, dimmer and colour stay, and so
/// does the place, but for the height of the new body. Suns are left alone.
void swapLuminaires(Scene& scene, const SurfaceFinder& surfaces, const std::vector<Id>& ids, const FileLink& profile);

/// All the lights that are the same product as one of these: luminaires by their file and variant, and others by their
/// kind, size, beam and output. The stretches of a strip are left out.
std::vector<Id> lightsLike(const Scene& scene, const std::vector<Id>& ids);

enum class StripAim { Away, Up, Down };

/// The ceiling over a point of a floor or of furniture; in the open, where one would be.
Pick ceilingOver(const SurfaceFinder& surfaces, const dvec3& point);

/// A strip's corner at that place. It stands off a surface that it grazes, and further off one that it shines at.
StripCorner stripCornerOn(const Pick& place, StripAim aim);

/// A quarter turn about its aim, which takes C0 to where C90 was. An opening that the user has stated stays put.
void turnPhotometry(Light& light);

} // namespace lampwright
