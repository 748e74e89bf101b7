#pragma once

#include "render/scene/item.h"

#include <QHash>
#include <QSet>

namespace lampwright {

/// Hands out names that are all different. A run of them takes constant time each.
class UniqueNames {
public:
    explicit UniqueNames(QSet<QString> taken = {}) : m_taken(std::move(taken)) {}

    /// `wanted` if it is not taken, else the next free one of "Key 2", "Key 3" and so on.
    QString take(const QString& wanted);

private:
    QSet<QString> m_taken;
    QHash<QString, qint64> m_lastNumbers; ///< By the name without its number.
};

inline QString uniqueName(const QString& wanted, const QSet<QString>& taken)
{
    return UniqueNames(taken).take(wanted);
}

template <typename Items>
QSet<QString> namesOf(const Items& items)
{
    QSet<QString> names;
    for (const Item& item : items)
        names.insert(item.name);
    return names;
}

} // namespace lampwright
