#pragma once

#include "render/scene/limits.h"
#include "render/scene/scene.h"

#include <QSet>

#include <functional>
#include <tuple>

namespace lampwright {

/// Whether the user picks such items, and so can move, copy and delete them.
enum class Selectable { No, Yes };

/// One of a scene's lists.
template <typename T, Selectable IsSelectable>
struct ItemKind {
    using Type = T;
    static constexpr bool isSelectable = IsSelectable == Selectable::Yes;

    std::vector<T> Scene::* list;
    const char* noun;
    const char* plural; ///< Also its key in the project file.
    std::int64_t limit;
};

/// In the order of the project file. Saving, validation, undo, the selection, the clipboard, the outliner and the
/// gizmos walk this, and call overloads for what differs, so a new row does not compile until it has them.
inline constexpr std::tuple itemKinds{
    ItemKind<Room, Selectable::Yes>{&Scene::rooms, "room", "rooms", limits::rooms},
    ItemKind<Object, Selectable::Yes>{&Scene::objects, "object", "objects", limits::objects},
    ItemKind<Light, Selectable::Yes>{&Scene::lights, "light", "lights", limits::lights},
    ItemKind<Layout, Selectable::No>{&Scene::layouts, "layout", "layouts", limits::lights},
    ItemKind<Meter, Selectable::Yes>{&Scene::meters, "meter", "meters", limits::meters},
    ItemKind<NamedCamera, Selectable::Yes>{&Scene::cameras, "camera", "cameras", limits::cameras},
    ItemKind<Underlay, Selectable::Yes>{&Scene::underlays, "plan", "plans", limits::plans},
    ItemKind<Cue, Selectable::No>{&Scene::cues, "cue", "cues", limits::cues},
    ItemKind<Look, Selectable::No>{&Scene::looks, "look", "looks", limits::looks},
    ItemKind<Variant, Selectable::No>{&Scene::variants, "variant", "variants", limits::variants},
};

template <typename Visitor>
void visitKinds(const Visitor& visit)
{
    std::apply([&](const auto&... kinds) { (visit(kinds), ...); }, itemKinds);
}

/// Lights first, as the editor lists them.
template <typename Visitor>
void visitSelectableKinds(const Visitor& visit)
{
    for (const bool lights : {true, false}) {
        visitKinds([&]<typename Kind>(const Kind& kind) {
            if constexpr (Kind::isSelectable)
                if (std::is_same_v<typename Kind::Type, Light> == lights)
                    visit(kind);
        });
    }
}

/// Calls `visit` once for each selectable kind, with that list of every scene given.
template <typename Visitor, typename... Scenes>
void visitSelectable(const Visitor& visit, Scenes&... scenes)
{
    visitSelectableKinds([&](const auto& kind) { visit(scenes.*kind.list...); });
}

/// Calls `visit` with each selectable item.
template <typename AnyScene, typename Visitor>
void visitItems(AnyScene& scene, const Visitor& visit)
{
    visitSelectable([&](auto& items) { std::ranges::for_each(items, std::cref(visit)); }, scene);
}

/// Calls `visit` with each one that `ids` names.
template <typename AnyScene, typename Visitor>
void visitItems(AnyScene& scene, const std::vector<Id>& ids, const Visitor& visit)
{
    const QSet<Id> wanted(ids.begin(), ids.end());
    visitItems(scene, [&](auto& item) {
        if (wanted.contains(item.id))
            visit(item);
    });
}

template <typename T>
dvec3 positionOf(const T& item)
{
    return item.position;
}

template <typename T>
void moveTo(T& item, const dvec3& position)
{
    item.position = position;
}

/// Its target goes along.
void moveTo(NamedCamera& camera, const dvec3& position);

/// Its first corner, on the floor.
dvec3 positionOf(const Room& room);
void moveTo(Room& room, const dvec3& position);
/// Sends its corners and roof lights where `map` says.
void mapPlan(Room& room, const std::function<dvec2(const dvec2&)>& map);

size_t selectableCount(const Scene& scene);
std::vector<Id> selectableIds(const Scene& scene);

/// Items travel between scenes as a scene that holds nothing else.
Scene extractItems(const Scene& scene, const std::vector<Id>& ids);

/// Appends copies with new ids and free names, and returns those ids, the lights' first.
std::vector<Id> insertItems(Scene& scene, const Scene& items);

/// Takes them out of the scene, and out of its cues and looks.
void removeItems(Scene& scene, const std::vector<Id>& ids);

} // namespace lampwright
