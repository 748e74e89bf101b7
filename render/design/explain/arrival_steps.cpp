#include "render/design/explain/arrival_steps.h"

#include "render/lights/opening_sum.h"
#include "render/scene/formulas.h"
#include "render/scene/rounding.h"

#include <QLocale>

namespace lampwright {
namespace {

QString degreesInFormula(double radians)
{
    return QLocale().toString(glm::degrees(radians), 'f', 1) + "°";
}

double angleFromAim(const dvec3& local)
{
    return std::atan2(length(dvec2(local)), local.z);
}

FormulaStep angleTest(const QString& name, const LightWay& way, bool isWithin)
{
    return {name, degreesInFormula(way.angle.value_or(0)) + (isWithin ? " < " : " ≥ ") + degreesInFormula(way.limit),
            dvec3(isWithin ? 1 : 0)};
}

void addConeSteps(LightWay& way, const distribution::Cone& cone, const vec3& local)
{
    const float versine = glsl::versine(local, {0, 0, 1});
    way.angle = angleFromAim(local);
    way.limit = cone.halfAngle;
    way.steps.push_back(angleTest("Cone test", way, versine < cone.outerVersine));
    if (cone.innerVersine < cone.outerVersine) {
        const double edge = glsl::coneEdge(versine, cone.innerVersine, cone.outerVersine);
        way.steps.push_back({"Soft edge", formulaNumber(std::sqrt(edge)) + "²", dvec3(edge)});
    }
    if (cone.exponent > 0)
        way.steps.push_back(
            {"Cosine power",
             QString("(cos %1)^%2").arg(degreesInFormula(angleFromAim(local)), formulaNumber(cone.exponent)),
             dvec3(glsl::cosinePower(versine, cone.exponent))});
    if (cone.gobo) {
        const distribution::Cone goboAlone{
            .innerVersine = 2, .outerVersine = 2.1F, .goboHalfWidth = cone.goboHalfWidth, .gobo = cone.gobo};
        way.steps.push_back({"Gobo", "its pixel there", intensityOf(goboAlone, local)});
    }
}

void addBaffleStep(LightWay& way, const Emitter& emitter, const vec3& local)
{
    if (const Baffle* baffle = baffleIn(emitter.distribution))
        way.steps.push_back({baffle->hasDoors ? "Doors" : "Grid", "passes, that way", dvec3(baffle->passing(local))});
}

LightWay wayFromPoint(const Emitter& emitter, const std::optional<dvec3>& attenuation, const dvec3& point)
{
    const double reach = std::max(distance(emitter.position, point), 1e-9);
    LightWay way{.toLight = (emitter.position - point) / reach, .source = emitter.position};
    const vec3 local = vec3(-way.toLight) * emitter.axes;
    const bool hasProfile = std::holds_alternative<distribution::Profile>(emitter.distribution);
    if (const auto* cone = std::get_if<distribution::Cone>(&emitter.distribution))
        addConeSteps(way, *cone, local);
    if (hasProfile)
        way.steps.push_back({"Profile", "cd at " + degreesInFormula(angleFromAim(local)), emitter.intensity(local)});
    addBaffleStep(way, emitter, local);

    const dvec3 terms = hasProfile ? dvec3(0, 0, 1) : attenuation.value_or(dvec3(0, 0, 1));
    const QString d = formulaNumber(reach);
    const QString squared = d + "²";
    way.steps.push_back({"Attenuation",
                         terms == dvec3(0, 0, 1) ? "1 / " + squared
                                                 : QString("1 / (%1 + %2·%4 + %3·%5)")
                                                       .arg(formulaNumber(terms.x), formulaNumber(terms.y),
                                                            formulaNumber(terms.z), d, squared),
                         dvec3(glsl::attenuationAt(terms, static_cast<float>(reach)))});
    if (emitter.inverseRange > 0)
        way.steps.push_back({"Range", QString("1 − (%1 / %2)⁴").arg(d, formulaNumber(1 / emitter.inverseRange)),
                             dvec3(glsl::rangeWindow(static_cast<float>(reach * reach), emitter.inverseRange))});
    return way;
}

LightWay wayFromNearestPoint(const Emitter& emitter, const dvec3& point)
{
    const vec3 toCentre(emitter.position - point);
    const auto* tube = std::get_if<body::Tube>(&emitter.body);
    const bool isOval = std::holds_alternative<body::Disc>(emitter.body);
    const glsl::Face face =
        tube ? glsl::tubeFace(toCentre, emitter.axes, tube->halfLength, tube->radius, tube->halfArc)
             : glsl::flatFace(toCentre, emitter.axes,
                              {emitter.extentAlong(emitter.axes[0]), emitter.extentAlong(emitter.axes[1])});
    const float area = glsl::areaOf(face.halfSize, isOval);
    const vec3 local = glsl::wayToNearestPoint(face, isOval);
    const auto* spread = std::get_if<distribution::Spread>(&emitter.distribution);
    const vec2 edge = spread ? vec2(spread->sine, spread->cosine) : vec2(0, 1);

    const dvec3 toNearest(face.axes * local);
    LightWay way{.toLight = toNearest / std::max(length(toNearest), 1e-9), .source = point + toNearest};
    if (!tube)
        way.steps.push_back({"Front side",
                             formulaNumber(std::abs(local.z)) + (local.z > 0 ? " m before it" : " m behind it"),
                             dvec3(local.z > 0 ? 1 : 0)});
    if (edge.y > 0) {
        way.angle = angleFromAim(local);
        way.limit = emitter.widestAngle();
        way.steps.push_back(angleTest("Spread test", way, glsl::spreadMargin(local, edge) >= 0));
    }
    addBaffleStep(way, emitter, normalize(vec3(-local.x, -local.y, local.z)));
    if (emitter.isParallel() && emitter.image)
        way.steps.push_back({"Image", "its pixel there", emitter.glowAt(vec3(point + toNearest - emitter.position))});
    way.steps.push_back(
        {"Attenuation",
         QString("%1 / (%2 m² + π·%3)")
             .arg(formulaNumber(face.share), formulaNumber(area), formulaNumber(length(local) * edge.x) + "²"),
         dvec3(glsl::nearestPointLux(face, area, local, edge.x))});
    return way;
}

} // namespace

dvec3 LightWay::lux() const
{
    dvec3 product(1);
    for (const FormulaStep& step : steps)
        product *= step.factor;
    return product;
}

LightWay wayOf(const Emitter& emitter, Shading shading, const dvec3& attenuation, const dvec3& point,
               const dvec3& normal)
{
    const bool isClassic = shading == Shading::Classic;
    const vec3 toCentre(emitter.position - point);
    if (emitter.sky())
        return {.steps = {{"Open sky", "all above the surface", emitter.illuminance(toCentre, normal)}},
                .toLight = normal,
                .isSummed = true};
    if (emitter.isDistant())
        return {.toLight = -emitter.aim.direction};
    if (std::holds_alternative<body::Sphere>(emitter.body))
        return wayFromPoint(emitter, isClassic ? std::optional(attenuation) : std::nullopt, point);
    if (emitter.isParallel() || (isClassic && !std::holds_alternative<distribution::Profile>(emitter.distribution)))
        return wayFromNearestPoint(emitter, point);
    const double reach = std::max(length(toCentre), 1e-9F);
    const dvec3 lux = isClassic ? summedAsDrawn(emitter, point, [&](const vec3& way) { return dot(way, vec3(normal)); })
                                : dvec3(emitter.illuminance(toCentre, normal));
    return {.steps = {{"Over its face", QString("Σ I·cos θ / d², d ≈ %1").arg(formulaNumber(reach)), lux}},
            .toLight = dvec3(toCentre) / reach,
            .source = emitter.position,
            .isSummed = true};
}

dvec3 summedAsDrawn(const Emitter& luminaire, const dvec3& point, const std::function<float(const vec3&)>& weightAlong)
{
    const SeenFace face(luminaire, vec3(luminaire.position - point));
    return sumOverOpening(face, luminaire.distribution,
                          refinedCellAngle(std::get<distribution::Profile>(luminaire.distribution)),
                          [&](const vec3& way) { return weightAlong(face.axes * way); });
}

QString formulaNumber(double value)
{
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    return std::abs(value) < 1e-9 ? "0" : locale.toString(roundedToDigits(value, 3), 'g', 7).replace('-', "−");
}

} // namespace lampwright
