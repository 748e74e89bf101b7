#include "render/design/linear_program.h"

#include <ClpSimplex.hpp>

#include <algorithm>
#include <numeric>
#include <ranges>

namespace lampwright {
namespace {

constexpr double feasibility = 1e-9;

double clpBound(double bound)
{
    return std::clamp(bound, -COIN_DBL_MAX, COIN_DBL_MAX);
}

} // namespace

std::optional<std::vector<double>> LinearProgram::solve() const
{
    ClpSimplex model;
    model.setLogLevel(0);
    model.setPrimalTolerance(feasibility);
    model.resize(0, static_cast<int>(variables.size()));
    std::vector<double> values;
    for (int column = 0; const Variable& variable : variables) {
        model.setObjectiveCoefficient(column, variable.cost);
        model.setColumnBounds(column++, variable.low, clpBound(variable.high));
        values.push_back(variable.low);
    }
    std::vector<int> columns(variables.size());
    std::iota(columns.begin(), columns.end(), 0);

    // Rows are dense and few of them bind, so only those that a trial solution breaks are handed over, worst first.
    std::vector<bool> handedOver(constraints.size());
    while (true) {
        std::vector<std::pair<double, size_t>> broken;
        for (size_t row = 0; row < constraints.size(); ++row) {
            const auto& [factors, low, high] = constraints[row];
            const double sum = std::inner_product(factors.begin(), factors.end(), values.begin(), 0.0);
            if (const double excess = std::max(low - sum, sum - high); !handedOver[row] && excess > feasibility)
                broken.emplace_back(-excess, row);
        }
        if (broken.empty())
            return values;
        if (variables.empty())
            return {};
        std::ranges::sort(broken);
        for (const size_t row : broken | std::views::take(20 + model.numberRows() / 2) | std::views::values) {
            const auto& [factors, low, high] = constraints[row];
            model.addRow(static_cast<int>(factors.size()), columns.data(), factors.data(), clpBound(low),
                         clpBound(high));
            handedOver[row] = true;
        }
        model.dual();
        if (!model.isProvenOptimal())
            return {};
        std::copy_n(model.primalColumnSolution(), values.size(), values.begin());
    }
}

} // namespace lampwright
