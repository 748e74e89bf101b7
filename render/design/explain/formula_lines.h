#pragma once

#include "render/design/explain/explanation.h"

namespace lampwright {

/// A line of a worked formula. Colours are given by their luminance.
struct FormulaLine {
    QString name;
    QString working;
    QString result;
    bool isTotal = false;
};

/// From the light's strength to its share of the pixel or, in physical shading, of the lux.
std::vector<FormulaLine> formulaOf(const Explanation& explanation, const LightAccount& account);

/// The sum over the lights.
std::vector<FormulaLine> sumOf(const Explanation& explanation);

} // namespace lampwright
