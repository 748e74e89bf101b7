#include "render/formats/ifc/items.h"

#include "render/formats/ifc/boundaries.h"
#include "render/formats/ifc/curves.h"
#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/placement.h"
#include "render/formats/ifc/sweeps.h"

#include <ranges>

namespace lampwright::ifc {
namespace {

constexpr size_t longestBooleanChain = 10'000;

bool isBoolean(const Node& item)
{
    return item.is("IFCBOOLEANRESULT", "IFCBOOLEANCLIPPINGRESULT");
}

/// `box`, with room to spare, in the coordinates of `frame`.
Box roomyBoxIn(const dmat4& frame, const Box& box)
{
    const Box local = box.transformed(inverse(frame));
    return {local.min - 1.0, local.max + 1.0};
}

/// As much of it as matters within `reach`.
Solid halfSpaceOf(const Node& item, const Box& reach)
{
    if (!item[0].is("IFCPLANE"))
        throw item[0].unknown();
    const dmat4 plane = transformOf(item[0][0]);
    Box box = roomyBoxIn(plane, reach);
    if (item[1].isFalse())
        box.min.z = std::max(box.min.z, 0.0);
    else
        box.max.z = std::min(box.max.z, 0.0);
    if (reach.isEmpty() || box.min.z >= box.max.z)
        return {};
    Solid half{blockOf(box)};
    half.shape.transform(plane);
    if (!item.is("IFCPOLYGONALBOUNDEDHALFSPACE"))
        return half;

    dmat4 frame = transformOf(item[2]);
    const Box extent = roomyBoxIn(frame, reach);
    frame[3] += frame[2] * extent.min.z;
    Solid prism{prismOf({regionWithin({pathOf(item[3])})}, {0, 0, extent.size().z})};
    prism.shape.transform(frame);
    return {{}, Solid::Operation::Intersection, {std::move(half), std::move(prism)}};
}

Solid booleanOf(Node item, const Relations& relations)
{
    // Exporters chain hundreds of cuts, each on the result of the last.
    std::vector<Node> chain;
    for (; isBoolean(item); item = item[1]) {
        chain.push_back(item);
        if (chain.size() > longestBooleanChain)
            throw Error("the shape is defined by itself, or nested too deeply");
    }
    Solid solid = solidOf(item, relations);
    Box reach = solid.bounds();
    int levels = 0;
    for (const Node& link : std::views::reverse(chain)) {
        const auto operation = link[0].says("UNION")          ? Solid::Operation::Union
                               : link[0].says("INTERSECTION") ? Solid::Operation::Intersection
                                                              : Solid::Operation::Difference;
        if (solid.operation != operation) {
            Solid first = ++levels % 8 == 0 ? Solid{surfaceOf(std::move(solid))} : std::move(solid);
            solid = {{}, operation, {}};
            solid.operands.push_back(std::move(first));
        }
        const Node operand = link[2];
        const bool isHalfSpace = operand.is("IFCHALFSPACESOLID", "IFCBOXEDHALFSPACE", "IFCPOLYGONALBOUNDEDHALFSPACE");
        solid.operands.push_back(isHalfSpace ? halfSpaceOf(operand, reach) : solidOf(operand, relations));
        if (operation == Solid::Operation::Union)
            reach.include(solid.operands.back().bounds());
    }
    return solid;
}

} // namespace

bool isDrawing(const Node& item)
{
    return item.type().ends_with("CURVE") || item.type().starts_with("IFCANNOTATION") ||
           item.type().starts_with("IFCTEXTLITERAL") || item.type().starts_with("IFCLIGHTSOURCE") ||
           item.is("IFCPOLYLINE", "IFCCIRCLE", "IFCELLIPSE", "IFCLINE", "IFCCARTESIANPOINT", "IFCGEOMETRICCURVESET",
                   "IFCBSPLINECURVEWITHKNOTS", "IFCRATIONALBSPLINECURVEWITHKNOTS", "IFCBOUNDINGBOX", "IFCSTYLEDITEM");
}

Solid solidOf(const Node& item, const Relations& relations)
{
    const Descent descent;
    if (isBoolean(item))
        return booleanOf(item, relations);
    if (item.is("IFCCSGSOLID"))
        return solidOf(item[0], relations);
    std::optional<Shape> shape = sweptShapeOf(item);
    if (!shape)
        shape = boundedShapeOf(item, relations);
    if (!shape)
        throw item.unknown();
    return {std::move(*shape)};
}

Node styleOfItem(Node item, const Relations& relations)
{
    for (size_t link = 0; link < longestBooleanChain && !relations.styleOf(item); ++link) {
        if (!isBoolean(item) && !item.is("IFCCSGSOLID"))
            break;
        item = item[isBoolean(item) ? 1 : 0];
    }
    return relations.styleOf(item);
}

} // namespace lampwright::ifc
