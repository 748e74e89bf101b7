#pragma once

#include "render/scene/scene.h"

#include <QSet>

namespace lampwright {

/// What is wrong with `scene`, naming the item, key and value; nothing if it is valid. Items that are the same in
/// `knownGood` are not checked again.
std::optional<QString> problemWith(const Scene& scene, const Scene& knownGood = {});

/// `wanted` if it is not taken, else the next free one of "Key 2", "Key 3" and so on.
QString uniqueName(const QString& wanted, const QSet<QString>& taken);

template <typename Items>
QSet<QString> namesOf(const Items& items)
{
    QSet<QString> names;
    for (const Item& item : items)
        names.insert(item.name);
    return names;
}

} // namespace lampwright
