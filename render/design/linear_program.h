#pragma once

#include "render/scene/geometry.h"

#include <optional>
#include <vector>

namespace lampwright {

/// Minimises a weighted sum of bounded variables under linear constraints.
struct LinearProgram {
    struct Variable {
        double cost = 0;
        double low = 0;
        double high = infinity;
    };

    /// The sum of each factor times its variable lies from `low` to `high`. Factors past the end are 0.
    struct Constraint {
        std::vector<double> factors;
        double low = -infinity;
        double high = infinity;
    };

    std::vector<Variable> variables;
    std::vector<Constraint> constraints;

    /// The variables' values; nothing where the constraints cannot all be met.
    std::optional<std::vector<double>> solve() const;
};

} // namespace lampwright
