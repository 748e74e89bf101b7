#pragma once

#include "render/scene/validation.h"

#include <QHash>

namespace lampwright {

/// Hands out names that are all different, in constant time each however many want the same one.
class UniqueNames {
public:
    explicit UniqueNames(QSet<QString> taken = {}) : m_taken(std::move(taken)) {}

    QString take(const QString& wanted)
    {
        QString name = uniqueName(m_latest.value(wanted, wanted), m_taken);
        m_latest[wanted] = name;
        m_taken.insert(name);
        return name;
    }

private:
    QSet<QString> m_taken;
    QHash<QString, QString> m_latest;
};

} // namespace lampwright
