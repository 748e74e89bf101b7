#pragma once

#include <QStringList>

#include <map>
#include <set>

namespace lampwright::ifc {

/// Says in one sentence what befell many elements alike.
class Findings {
public:
    /// `what` has a %1 where the elements' names go.
    void add(const QString& what, const QString& element) { m_elements[what].insert(element); }
    QStringList sentences() const;

private:
    std::map<QString, std::set<QString>> m_elements;
};

} // namespace lampwright::ifc
