#pragma once

#include "ui/document.h"

#include <QSet>

// Lights, objects and meters travel between scenes as a scene that holds nothing else.

namespace lampwright {

/// Calls `visit` with the lights of all the scenes given, then with their objects, then with their meters.
template <typename Visitor, typename... Scenes>
void visitSelectable(const Visitor& visit, Scenes&... scenes)
{
    visit(scenes.lights...);
    visit(scenes.objects...);
    visit(scenes.meters...);
}

/// Calls `visit` with each light, object and meter that `ids` names.
template <typename AnyScene, typename Visitor>
void visitItems(AnyScene& scene, const std::vector<Id>& ids, const Visitor& visit)
{
    const QSet<Id> wanted(ids.begin(), ids.end());
    visitSelectable(
        [&](auto& items) {
            for (auto& item : items)
                if (wanted.contains(item.id))
                    visit(item);
        },
        scene);
}

std::vector<Id> selectableIds(const Scene& scene);

Scene extractItems(const Scene& scene, const std::vector<Id>& ids);

/// Appends copies with new ids and free names, and returns those ids.
std::vector<Id> insertItems(Scene& scene, const Scene& items);

/// Inserts `items` as one undo step, and selects them.
void addItems(Document& document, const QString& text, const Scene& items);

/// Meters have no switch, and are left alone.
void switchItems(Document& document, const std::vector<Id>& ids, bool on);

} // namespace lampwright
