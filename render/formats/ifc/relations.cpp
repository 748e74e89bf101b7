#include "render/formats/ifc/relations.h"

namespace lampwright::ifc {
namespace {

Node surfaceStyleAmong(const Node& styles)
{
    const Descent descent;
    for (const Node& style : styles.items()) {
        if (style.is("IFCSURFACESTYLE"))
            return style;
        if (style.is("IFCPRESENTATIONSTYLEASSIGNMENT"))
            if (const Node inner = surfaceStyleAmong(style[0]))
                return inner;
    }
    return {};
}

} // namespace

Relations::Relations(const StepFile& file, Allowance& allowance, const Progress& progress)
{
    for (size_t i = 0; i < file.size(); ++i) {
        if (i % 4096 == 0)
            progress.report(double(i) / double(file.size()));
        try {
            const Node entity = file.at(i);
            if (!entity.is("IFCCARTESIANPOINT", "IFCPOLYLOOP", "IFCFACE", "IFCFACEOUTERBOUND",
                           "IFCPROPERTYSINGLEVALUE")) {
                const Task task(allowance);
                add(entity);
            }
        } catch (const Error&) {
            ++m_brokenCount;
        }
    }
}

void Relations::add(const Node& entity)
{
    const auto relate = [](Table& table, const Node& keys, const Node& value) {
        for (const Node& key : keys.items())
            table.try_emplace(key.id(), value);
    };
    if (entity.is("IFCSTYLEDITEM")) {
        if (const Node style = surfaceStyleAmong(entity[1]); style && entity[0].id())
            m_styles.try_emplace(entity[0].id(), style);
    } else if (entity.is("IFCMATERIALDEFINITIONREPRESENTATION")) {
        for (const Node& representation : entity[2].items())
            for (const Node& item : representation[3].items())
                if (const Node style = surfaceStyleAmong(item[1]))
                    m_styles.try_emplace(entity[3].id(), style);
    } else if (entity.is("IFCINDEXEDCOLOURMAP")) {
        m_colorMaps.try_emplace(entity[0].id(), entity);
    } else if (entity.is("IFCRELASSOCIATESMATERIAL")) {
        relate(m_materials, entity[4], entity[5]);
    } else if (entity.is("IFCRELDEFINESBYTYPE")) {
        relate(m_types, entity[4], entity[5]);
        if (const Node type = entity[5]; type.id())
            for (const Node& set : type[5].items())
                addTransmittance(type, set);
    } else if (entity.is("IFCRELDEFINESBYPROPERTIES")) {
        for (const Node& owner : entity[4].items())
            addTransmittance(owner, entity[5]);
    } else if (entity.is("IFCRELAGGREGATES")) {
        relate(m_wholes, entity[5], entity[4]);
        m_wholeIds.insert(entity[4].id());
    } else if (entity.is("IFCRELVOIDSELEMENT")) {
        m_openings[entity[4].id()].push_back(entity[5]);
        m_openingIds.insert(entity[5].id());
    } else if (entity.is("IFCGRID")) {
        for (const size_t axes : {7, 8, 9})
            relate(m_grids, entity[axes], entity);
    } else if (entity.is("IFCPROJECT", "IFCPROJECTLIBRARY")) {
        if (!m_project.is("IFCPROJECT"))
            m_project = entity;
    } else if (!enclosureKindOf(entity).isEmpty() || entity.is("IFCSPACE") ||
               entity[6].is("IFCPRODUCTDEFINITIONSHAPE", "IFCPRODUCTREPRESENTATION") ||
               (entity[5].is("IFCLOCALPLACEMENT") && entity[6])) {
        m_products.push_back(entity);
    }
}

void Relations::addTransmittance(const Node& owner, const Node& propertySet)
{
    const bool mayBeGlazed = std::ranges::any_of(std::array{"IFCWINDOW", "IFCDOOR", "IFCPLATE"},
                                                 [&](const char* kind) { return owner.type().starts_with(kind); });
    if (!mayBeGlazed || !propertySet.is("IFCPROPERTYSET"))
        return;
    for (const Node& property : propertySet[4].items()) {
        if (!property.is("IFCPROPERTYSINGLEVALUE") || !property[2].isNumber())
            continue;
        // The standard's name, and Revit's, which has 0 where none is known.
        const QString name = property[0].text().remove(' ').toLower();
        if (name != "visiblelighttransmittance" && name != "visuallighttransmittance")
            continue;
        if (const double value = property[2].number(); value > 0 && value <= 100)
            m_transmittances.try_emplace(owner.id(), value > 1 ? value / 100 : value);
    }
}

Node Relations::lookUp(const Table& table, const Node& key)
{
    const auto found = key.id() ? table.find(key.id()) : table.end();
    return found == table.end() ? Node() : found->second;
}

Node Relations::materialOf(const Node& element) const
{
    const Node own = lookUp(m_materials, element);
    return own ? own : lookUp(m_materials, lookUp(m_types, element));
}

std::optional<double> Relations::transmittanceOf(const Node& element) const
{
    for (const Node& owner : {element, lookUp(m_types, element)})
        if (const auto found = m_transmittances.find(owner.id()); found != m_transmittances.end())
            return found->second;
    return {};
}

std::vector<Node> Relations::openingsOf(const Node& element) const
{
    constexpr int deepestAssembly = 16;
    std::vector<Node> openings;
    Node owner = element;
    for (int level = 0; owner.id() && level < deepestAssembly; ++level) {
        if (const auto found = m_openings.find(owner.id()); found != m_openings.end())
            openings.insert(openings.end(), found->second.begin(), found->second.end());
        // A window that is listed among a wall's parts is there to fill an opening.
        owner = isWindow(owner) || isDoor(owner) ? Node() : lookUp(m_wholes, owner);
    }
    spend(50 * openings.size());
    return openings;
}

bool isWindow(const Node& element)
{
    return element.is("IFCWINDOW", "IFCWINDOWSTANDARDCASE");
}

bool isDoor(const Node& element)
{
    return element.is("IFCDOOR", "IFCDOORSTANDARDCASE");
}

QString enclosureKindOf(const Node& element)
{
    return element.is("IFCWALL", "IFCWALLSTANDARDCASE", "IFCWALLELEMENTEDCASE")   ? "Wall"
           : element.is("IFCSLAB", "IFCSLABSTANDARDCASE", "IFCSLABELEMENTEDCASE") ? "Slab"
           : element.is("IFCPLATE", "IFCPLATESTANDARDCASE")                       ? "Plate"
           : element.is("IFCCURTAINWALL")                                         ? "Curtain wall"
           : element.is("IFCCOVERING")                                            ? "Covering"
           : element.is("IFCROOF")                                                ? "Roof"
           : isWindow(element)                                                    ? "Window"
           : isDoor(element)                                                      ? "Door"
                                                                                  : QString();
}

} // namespace lampwright::ifc
