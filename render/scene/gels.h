#pragma once

#include "render/scene/light.h"

#include <vector>

namespace lampwright {

struct Gel {
    QString name;
    double mireds = 0; ///< What a correction adds to 1,000,000 / kelvin.
    dvec3 color{1};    ///< What any other gel passes.
};

const std::vector<Gel>& gels();
/// Null for any other name.
const Gel* gelNamed(const QString& name);

/// The part of each colour that the light's gel passes; 1 without one. A correction's depends on the lamp behind it.
dvec3 gelFilterOf(const Light& light);

/// What its gel takes from its lux.
double gelLossInStops(const Light& light);

} // namespace lampwright
