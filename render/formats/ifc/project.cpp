#include "render/formats/ifc/project.h"

#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/placement.h"

namespace lampwright::ifc {
namespace {

/// In metres or radians.
double sizeOfUnit(const Node& unit)
{
    const Descent descent;
    if (unit.is("IFCCONVERSIONBASEDUNIT", "IFCCONVERSIONBASEDUNITWITHOFFSET"))
        return unit[3][0].number() * sizeOfUnit(unit[3][1]);
    if (!unit.is("IFCSIUNIT"))
        throw unit.unknown();
    for (const auto& [prefix, factor] : {std::pair("KILO", 1e3),
                                         {"HECTO", 1e2},
                                         {"DECA", 10},
                                         {"DECI", 0.1},
                                         {"CENTI", 0.01},
                                         {"MILLI", 1e-3},
                                         {"MICRO", 1e-6}})
        if (unit[2].says(prefix))
            return factor;
    if (unit[2])
        throw Error("its prefix is out of range");
    return 1;
}

/// Whether an arc ends beyond a whole turn in radians.
bool hasArcsInDegrees(const StepFile& file)
{
    const auto isLarge = [](const Node& trim) { return trim.isNumber() && std::abs(trim.number()) > 7; };
    for (size_t i = 0; i < file.size(); ++i)
        if (const Node curve = file.at(i); curve.is("IFCTRIMMEDCURVE") && curve[0].is("IFCCIRCLE", "IFCELLIPSE"))
            if (std::ranges::any_of(curve[1].items(), isLarge) || std::ranges::any_of(curve[2].items(), isLarge))
                return true;
    return false;
}

Node modelContextOf(const Node& project)
{
    Node chosen;
    for (const Node& context : project ? project[7].items() : std::vector<Node>())
        if (context.is("IFCGEOMETRICREPRESENTATIONCONTEXT") && (!chosen || chosen[1].text() != "Model"))
            chosen = context;
    return chosen;
}

} // namespace

bool readUnits(StepFile& file, const Node& project)
{
    bool hasLength = false;
    bool hasAngle = false;
    for (const Node& unit : project&& project[8].id() ? project[8][0].items() : std::vector<Node>()) {
        const bool isLength = unit.id() && unit[1].says("LENGTHUNIT");
        if (isLength ? hasLength : hasAngle || !unit.id() || !unit[1].says("PLANEANGLEUNIT"))
            continue;
        const double size = sizeOfUnit(unit);
        if (!(size > 1e-7) || size > 1e4)
            throw Error("a unit is out of range");
        (isLength ? file.metresPerUnit : file.radiansPerUnit) = size;
        (isLength ? hasLength : hasAngle) = true;
    }
    if (!hasAngle && hasArcsInDegrees(file))
        file.radiansPerUnit = pi / 180;
    return hasLength;
}

double customaryUnitOf(const StepFile& file)
{
    for (size_t i = 0; i < file.size(); ++i)
        if (const Node project = file.at(i); project.is("IFCPROJECT") && project[8].id())
            for (const Node& unit : project[8][0].items())
                if (unit.id() && unit[1].says("LENGTHUNIT"))
                    return unit.is("IFCSIUNIT") ? 1 : sizeOfUnit(unit);
    return 1;
}

dmat4 frameOfModel(const Node& project)
{
    const Node context = modelContextOf(project);
    return dmat4(dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0)) * transformOf(context ? context[4] : Node());
}

double trueNorthOf(const Node& project)
{
    const Node context = modelContextOf(project);
    try {
        const dvec3 north = directionOf(context ? context[5] : Node(), {0, 1, 0});
        return glm::degrees(std::atan2(north.x, north.y));
    } catch (const Error&) {
        return 0;
    }
}

} // namespace lampwright::ifc
