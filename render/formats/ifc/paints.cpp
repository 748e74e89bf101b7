#include "render/formats/ifc/paints.h"

#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/items.h"
#include "render/formats/ifc/placement.h"

#include <glm/ext.hpp>

namespace lampwright::ifc {
namespace {

/// IFC's colours are those of the author's screen.
dvec3 screenColorIn(const Node& numbers, size_t first)
{
    dvec3 color(numbers[first].number(), numbers[first + 1].number(), numbers[first + 2].number());
    if (largestOf(color) > 2) // Some exporters write bytes.
        color /= 255;
    return convertSRGBToLinear(clamp(color, 0.0, 1.0));
}

void readSurfaceStyle(Paint& paint, const Node& style)
{
    paint.name = style[0].text();
    for (const Node& part : style[2].items()) {
        paint.isTextured |= part.is("IFCSURFACESTYLEWITHTEXTURES");
        if (!part.is("IFCSURFACESTYLERENDERING", "IFCSURFACESTYLESHADING"))
            continue;
        paint.transparency = std::clamp(part[1].number(0), 0.0, 1.0);
        const Node diffuse = part[2];
        paint.color = screenColorIn(diffuse.id() ? diffuse : part[0], 1);
        if (diffuse.isNumber() && diffuse.number() > 0 && paint.transparency == 0)
            *paint.color *= std::min(diffuse.number(), 1.0);
    }
}

/// The IfcMaterials of a set, in its order. A layer's may be unset.
std::vector<Node> materialsIn(const Node& set)
{
    const Descent descent;
    if (set.is("IFCMATERIAL"))
        return {set};
    if (set.is("IFCMATERIALLAYER", "IFCMATERIALLAYERWITHOFFSETS"))
        return {set[0]};
    if (set.is("IFCMATERIALCONSTITUENT", "IFCMATERIALPROFILE", "IFCMATERIALPROFILEWITHOFFSETS"))
        return {set[2]};
    if (set.type().find("USAGE") != std::string_view::npos)
        return materialsIn(set[0]);
    std::vector<Node> materials;
    if (set.is("IFCMATERIALLIST", "IFCMATERIALLAYERSET", "IFCMATERIALCONSTITUENTSET", "IFCMATERIALPROFILESET"))
        for (const Node& member : set[set.is("IFCMATERIALLIST", "IFCMATERIALLAYERSET") ? 0 : 2].items())
            std::ranges::copy(materialsIn(member), std::back_inserter(materials));
    return materials;
}

/// From the first layer to the last, or zero where the file does not say.
dvec3 layerDirection(const Node& element, const Node& set, const std::vector<Piece>& pieces, const Relations& relations)
{
    const bool isUsage = set.is("IFCMATERIALLAYERSETUSAGE");
    const bool isLevel = isUsage ? set[1].says("AXIS3") : set.is("IFCMATERIALLAYERSET") && isDeck(element);
    if (!isUsage && !isLevel)
        return dvec3(0);
    const double sense = isUsage && set[2].says("NEGATIVE") ? -1 : 1;
    if (!isLevel)
        return sense * dvec3(placementOf(element, relations)[set[1].says("AXIS1") ? 0 : 1]);
    // Revit and ArchiCAD list layers from the top down. Revit's sense agrees with that only for extruded slabs.
    const Node& first = pieces[0].items[0];
    if (!isUsage || element.is("IFCCOVERING") || !first.is("IFCEXTRUDEDAREASOLID"))
        return {0, 0, -1};
    return sense * dvec3((pieces[0].transform * transformOf(first[1]))[2]);
}

} // namespace

Paint paintOf(const Style& style)
{
    Paint paint;
    try {
        if (style.source.is("IFCINDEXEDCOLOURMAP")) {
            paint.color = screenColorIn(style.source[2][0][style.colorIndex], 0);
            paint.transparency = std::clamp(1 - style.source[1].number(1), 0.0, 1.0);
        } else if (style.source) {
            readSurfaceStyle(paint, style.source);
        }
    } catch (const Error&) {
        paint.color.reset();
    }
    return paint;
}

bool isDeck(const Node& element)
{
    const QString kind = enclosureKindOf(element);
    return kind == "Slab" || kind == "Roof" ||
           (kind == "Covering" && !element[8].says("CLADDING") && !element[8].says("INSULATION"));
}

Coat coatOf(const Node& element, const std::vector<Piece>& pieces, const Relations& relations)
{
    Coat coat;
    std::vector<Paint> paints;
    std::vector<quint64> styles;
    try {
        const Node set = relations.materialOf(element);
        for (const Node& material : materialsIn(set)) {
            const Node style = relations.styleOf(material);
            styles.push_back(style.id());
            Paint& paint = paints.emplace_back(paintOf({style}));
            if (paint.name.isEmpty() && material)
                paint.name = material[0].text();
        }
        // Revit gives a wall or floor its category's grey where the layers say more.
        for (const Piece& piece : pieces)
            for (const Node& item : piece.items)
                if (const Node style = styleOfItem(item, relations); style && style[0].text().startsWith("Default "))
                    styles.push_back(style.id());
        if (set.type().starts_with("IFCMATERIALLAYERSET") && !paints.empty())
            coat.backwards = layerDirection(element, set, pieces, relations);
    } catch (const Error&) {
        paints.clear(); // The element is then named as having no colour.
    }
    if (paints.empty())
        paints.emplace_back();
    for (Paint& paint : paints)
        if (paint.name.startsWith("<Unnamed>"))
            paint.name.clear();

    const auto isOpaque = [](const Paint& paint) { return paint.transparency == 0; };
    if (coat.backwards != dvec3(0) && isOpaque(paints.front()) && isOpaque(paints.back())) {
        coat.front = paints.front();
        coat.back = paints.back();
        if (coat.front.color && coat.back.color)
            coat.replacedStyles = styles;
        return coat;
    }
    const auto rank = [&](const Paint& paint) { return std::pair(isOpaque(paint), paint.color.has_value()); };
    coat.front = coat.back = *std::ranges::max_element(paints, {}, rank);
    coat.backwards = !coat.front.color && isDeck(element) ? dvec3(0, 0, -1) : dvec3(0);
    return coat;
}

} // namespace lampwright::ifc
