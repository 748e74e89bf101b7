#pragma once

#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/step.h"

#include <unordered_map>
#include <unordered_set>

namespace lampwright::ifc {

/// What refers to an entity, which a file states only the other way round. Answers are unset where there is none.
class Relations {
public:
    Relations(const StepFile& file, Allowance& allowance, const Progress& progress);

    const Node& project() const { return m_project; }
    /// Everything that can have a place and a shape, in the file's order.
    const std::vector<Node>& products() const { return m_products; }

    /// The IfcSurfaceStyle of an item, a face or an IfcMaterial.
    Node styleOf(const Node& styled) const { return lookUp(m_styles, styled); }
    Node colorMapOf(const Node& faceSet) const { return lookUp(m_colorMaps, faceSet); }
    /// A material or a set of them: the element's own, or else its type's.
    Node materialOf(const Node& element) const;
    /// The light transmittance that the element's properties state, or else its type's.
    std::optional<double> transmittanceOf(const Node& element) const;
    Node gridOf(const Node& axis) const { return lookUp(m_grids, axis); }

    /// Its own, and those of the elements that it is a part of.
    std::vector<Node> openingsOf(const Node& element) const;
    bool isOpening(const Node& product) const { return m_openingIds.contains(product.id()); }
    bool hasParts(const Node& element) const { return m_wholeIds.contains(element.id()); }

    /// How many relations could not be followed.
    size_t brokenCount() const { return m_brokenCount; }

private:
    using Table = std::unordered_map<quint64, Node>;

    static Node lookUp(const Table& table, const Node& key);
    void add(const Node& entity);
    void addTransmittance(const Node& owner, const Node& propertySet);

    Node m_project;
    std::vector<Node> m_products;
    Table m_styles;
    Table m_colorMaps;
    Table m_materials;
    Table m_types;
    Table m_wholes;
    Table m_grids;
    std::unordered_map<quint64, double> m_transmittances;
    std::unordered_map<quint64, std::vector<Node>> m_openings;
    std::unordered_set<quint64> m_openingIds;
    std::unordered_set<quint64> m_wholeIds;
    size_t m_brokenCount = 0;
};

bool isWindow(const Node& element);
bool isDoor(const Node& element);
/// "Wall", "Slab" and so on for the elements that enclose rooms; else empty.
QString enclosureKindOf(const Node& element);

} // namespace lampwright::ifc
