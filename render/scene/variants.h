#pragma once

#include "render/scene/scene.h"

#include <functional>

// A scene has one design in use, and any number put aside. Rooms, objects, meters and the camera serve them all.

namespace lampwright {

/// Of the design in use.
QString designNameOf(const Scene& scene);

/// Every design's name and variant, by name. The one in use has the id 0.
std::vector<Item> designsOf(const Scene& scene);

/// `wanted`, with a number if a design has that name.
QString freeDesignName(const Scene& scene, const QString& wanted);

/// Puts a copy of the design in use aside.
void keepAsVariant(Scene& scene, const QString& name);

/// Trades the design in use for the variant's, names and all. An id that is no variant's changes nothing.
void switchToVariant(Scene& scene, Id variant);

/// After an edit that has changed the rooms: lets `follow` do for each variant's lights what it does for a scene's.
void followInVariants(Scene& scene, const Scene& before,
                      const std::function<void(Scene& now, const Scene& before)>& follow);

} // namespace lampwright
