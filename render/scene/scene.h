#pragma once

#include "render/scene/camera.h"
#include "render/scene/cue.h"
#include "render/scene/haze.h"
#include "render/scene/layout.h"
#include "render/scene/light.h"
#include "render/scene/meter.h"
#include "render/scene/named_camera.h"
#include "render/scene/object.h"
#include "render/scene/room.h"
#include "render/scene/underlay.h"
#include "render/scene/variant.h"

#include <algorithm>
#include <unordered_map>

namespace lampwright {

enum class Shading { Physical, Classic };

/// A flat fill for the lit picture. It never counts as lux.
struct Ambient {
    dvec3 color{1};
    double illuminance = 0;
    UnknownKeys unknown;

    bool operator==(const Ambient&) const = default;
};

/// Everything that a project holds, as a plain value. Copies are cheap, since meshes and images are shared.
struct Scene {
    Shading shading = Shading::Physical;
    dvec3 attenuation{0, 0, 1}; ///< Classic points and spots divide by c0 + c1·d + c2·d².
    Ambient ambient;
    Haze haze;
    Camera camera;
    std::vector<Object> objects;
    std::vector<Light> lights;
    std::vector<Meter> meters;
    std::vector<Cue> cues;
    std::vector<Look> looks;
    std::vector<Variant> variants;
    QString designName; ///< See designNameOf().
    std::vector<Layout> layouts;
    std::vector<Room> rooms;
    std::vector<Underlay> underlays;
    std::vector<NamedCamera> cameras; ///< The shots. `camera` is the working view.
    QStringList accepted;             ///< The gaps in its files for which the user has accepted what stands in.
    UnknownKeys unknown;

    bool operator==(const Scene&) const = default;
};

/// The item with that id in one of a scene's lists, or null.
template <typename Items>
auto* findById(Items& items, Id id)
{
    const auto found = std::ranges::find(items, id, &Item::id);
    return found == items.end() ? nullptr : &*found;
}

/// Where each id stands in one of a scene's lists.
template <typename Items>
std::unordered_map<Id, size_t> placesOf(const Items& items)
{
    std::unordered_map<Id, size_t> places(items.size());
    for (const Item& item : items)
        places.emplace(item.id, places.size());
    return places;
}

} // namespace lampwright
