#pragma once

#include "render/scene/light.h"

#include <functional>

namespace lampwright {

struct Scene;

enum class LayoutShape { Line, Grid, Ring, Strip };

/// A line, grid or ring of lights that is edited as one. Its lights are ordinary entries of the scene's list, so
/// nothing but the editor needs to know of it. For a strip, see strip.h.
struct Layout : Item {
    LayoutShape shape = LayoutShape::Line;
    dvec3 position{0};           ///< The centre.
    dvec3 direction{0, -1, 0};   ///< The way its plane faces.
    std::optional<dvec3> across; ///< Along a line or a grid's rows; towards a ring's first light.
    double count = 4;            ///< Of a line or ring.
    double spacing = 1;          ///< Of a line.
    dvec2 counts{3, 2};          ///< Of a grid: along `across`, then along `across` × `direction`.
    dvec2 pitch{1};              ///< Of a grid, each way.
    double radius = 1;
    double arc = 360;             ///< Degrees from a ring's first light to its last; 360 closes it.
    std::optional<dvec3> target;  ///< Where every light points; absent, each keeps its own aim.
    double lumensPerMetre = 1000; ///< Of a strip.
    double wattsPerMetre = 10;
    std::vector<Id> lights; ///< In the order of its places.

    bool operator==(const Layout&) const = default;
};

/// The number of lights that it calls for.
size_t placeCount(const Layout& layout);

/// Adds `layout` with copies of `light`. A light that is already in the scene becomes the first of them. Places that
/// are not wanted stay empty.
void addLayout(Scene& scene, Layout layout, const Light& light, const std::function<bool(const dvec3&)>& isWanted = {});

/// Gives the scene's layout of that id these settings, and moves, adds and removes lights to match. Lights keep what
/// was set on them one by one; new ones are copies of the first. A place whose light was deleted stays empty.
/// A strip takes no other shape, and no other shape becomes one.
void changeLayout(Scene& scene, Layout layout);

/// The pairs of its lights that stand next to each other, as indices into `lights`, whose `positions` these are.
std::vector<std::pair<size_t, size_t>> neighboursIn(const Layout& layout, const std::vector<dvec3>& positions);

/// The layout that holds that light, or null.
const Layout* layoutOf(const Scene& scene, Id light);

/// After any edit: layouts forget the lights that have gone, and follow those that were moved or turned together. A
/// stretch of a strip that has a new length gets the flux for it.
void followLights(Scene& scene, const Scene& before);

} // namespace lampwright
