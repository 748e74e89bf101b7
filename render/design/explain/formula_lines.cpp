#include "render/design/explain/formula_lines.h"

#include "render/scene/color.h"

namespace lampwright {
namespace {

QString asNits(const dvec3& color)
{
    return formulaNumber(luminance(color)) + " cd/m²";
}

QString asLux(double lux)
{
    return formulaNumber(lux) + " lx";
}

void addPhongLines(std::vector<FormulaLine>& lines, const Explanation& at, const LightAccount& account)
{
    const double arriving = luminance(account.arriving);
    // Under a coloured light, this is not quite the luminance of the surface's colour.
    const QString color =
        formulaNumber(arriving > 0 ? luminance(account.arriving * at.color) / arriving : luminance(at.color));
    const QString lux = formulaNumber(arriving);
    if (account.way.isSummed) {
        lines.push_back({"Diffuse", QString("%1 × %2 / π").arg(lux, color), asNits(account.diffuse)});
        lines.push_back(
            {"Specular", account.emitter.sky() ? "a sky has none" : "summed over its face", asNits(account.specular)});
    } else if (account.cosine <= 0) {
        lines.push_back({"Faces away", "N·L ≤ 0", asNits(dvec3(0))});
    } else {
        lines.push_back({"R·V", {}, formulaNumber(account.mirrored)});
        lines.push_back({"Diffuse", QString("%1 × %2 × %3 / π").arg(lux, color, formulaNumber(account.cosine)),
                         asNits(account.diffuse)});
        lines.push_back({"Specular",
                         QString("%1 × %2 × %3^%4 / π")
                             .arg(lux, formulaNumber(at.specular), formulaNumber(std::max(account.mirrored, 0.0)),
                                  formulaNumber(at.shininess)),
                         asNits(account.specular)});
    }
}

} // namespace

std::vector<FormulaLine> formulaOf(const Explanation& explanation, const LightAccount& account)
{
    std::vector<FormulaLine> lines;
    lines.reserve(account.steps.size());
    for (const FormulaStep& step : account.steps)
        lines.push_back({step.name, step.working, (lines.empty() ? "" : "× ") + formulaNumber(luminance(step.factor))});
    lines.push_back(
        {"Arrives", account.way.isSummed ? "on this surface" : "facing it", asLux(luminance(account.arriving)), true});
    if (!account.way.isSummed)
        lines.push_back({"N·L", {}, formulaNumber(account.cosine)});
    if (explanation.shading == Shading::Classic) {
        addPhongLines(lines, explanation, account);
        return lines;
    }
    lines.push_back({"Direct", {}, asLux(account.directLux), true});
    lines.push_back(
        {"Bounced", "from other surfaces", account.bouncedLux ? "≈ " + asLux(*account.bouncedLux) : "…", true});
    return lines;
}

std::vector<FormulaLine> sumOf(const Explanation& explanation)
{
    dvec3 diffuse(0);
    dvec3 specular(0);
    double bounced = 0;
    for (const LightAccount& account : explanation.lights) {
        diffuse += account.diffuse;
        specular += account.specular;
        bounced += account.bouncedLux.value_or(0);
    }
    if (explanation.shading == Shading::Physical) {
        const bool isTraced = explanation.lights.empty() || explanation.lights.front().bouncedLux;
        const QString doubt = explanation.isSettled ? "" : "≈ ";
        return {{"Direct", {}, asLux(explanation.directLux())},
                {"Bounced", {}, isTraced ? doubt + asLux(bounced) : "…"},
                {"On this point", {}, isTraced ? doubt + asLux(explanation.directLux() + bounced) : "…", true}};
    }
    const dvec3 pixel = explanation.luminance();
    std::vector<FormulaLine> lines{{"Ambient", "colour × fill / π", asNits(explanation.ambient)},
                                   {"Diffuse", "of all lights", asNits(diffuse)},
                                   {"Specular", "of all lights", asNits(specular)}};
    if (explanation.glow != dvec3(0))
        lines.push_back({"Glow", "its own", asNits(explanation.glow)});
    lines.push_back(
        {explanation.isVeiled ? "Surface" : "Pixel",
         QString("RGB %1  %2  %3").arg(formulaNumber(pixel.r), formulaNumber(pixel.g), formulaNumber(pixel.b)),
         asNits(pixel), true});
    return lines;
}

} // namespace lampwright
