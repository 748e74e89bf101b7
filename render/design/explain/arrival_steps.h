#pragma once

#include "render/lights/emitter.h"
#include "render/scene/scene.h"

namespace lampwright {

/// One factor of a formula, with this point's numbers in it.
struct FormulaStep {
    QString name;
    QString working;
    dvec3 factor{1};
};

/// How one light gets to one point, before shadows.
struct LightWay {
    /// The RGB lux on a surface that faces the light, for each unit of its weight, is the product of their factors.
    std::vector<FormulaStep> steps;
    dvec3 toLight{0, 1, 0};
    std::optional<dvec3> source; ///< The point of the light that counts; absent for one that is distant.
    /// Where it has a cone or a spread: from its aim to the point, and to the edge, in radians.
    std::optional<double> angle;
    double limit = 0;
    bool isSummed = false; ///< It comes from many directions, and the last step is the sum over them.

    dvec3 lux() const;
};

/// By the formulas that the shaders compile. `normal` counts only where the light is summed.
LightWay wayOf(const Emitter& emitter, Shading shading, const dvec3& attenuation, const dvec3& point,
               const dvec3& normal);

/// The lux from the cells in which the viewport sums a luminaire's opening, each times `weightAlong` its direction.
dvec3 summedAsDrawn(const Emitter& luminaire, const dvec3& point, const std::function<float(const vec3&)>& weightAlong);

/// To three digits, without an exponent where it is of a usual size.
QString formulaNumber(double value);

} // namespace lampwright
