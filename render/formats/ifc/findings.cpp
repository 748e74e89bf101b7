#include "render/formats/ifc/findings.h"

#include <ranges>

namespace lampwright::ifc {

QStringList Findings::sentences() const
{
    constexpr size_t mostNamed = 4;
    QStringList sentences;
    for (const auto& [what, elements] : m_elements) {
        QStringList names;
        for (const QString& name : std::views::take(elements, elements.size() > mostNamed ? mostNamed - 1 : mostNamed))
            names << '"' + name + '"';
        const QString last =
            elements.size() > mostNamed ? QString("%1 more").arg(elements.size() - names.size()) : names.takeLast();
        sentences << what.arg(names.isEmpty() ? last : names.join(", ") + " and " + last);
    }
    return sentences;
}

} // namespace lampwright::ifc
