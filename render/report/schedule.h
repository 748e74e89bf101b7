#pragma once

#include "render/report/inventory.h"
#include "render/report/table.h"
#include "render/scene/scene.h"

namespace lampwright {

/// Lumens leave out suns and luminaires whose file is missing, and watts the lights that state none.
struct Totals {
    double lumens = 0;
    double watts = 0;
    double lumensAsSet = 0; ///< After switches, dimmers and colour filters.
    double wattsAsSet = 0;  ///< Taking power to follow the dimmer.
    size_t withWatts = 0;   ///< Lights.
    size_t withoutWatts = 0;
    size_t withoutLumens = 0;

    /// One of its sums with the unit, and with "at least" where a light is left out of it.
    QString lumensText(double sum) const;
    QString wattsText(double sum) const;
};

Totals totalsOf(const std::vector<Light>& lights);

/// The light's colour on paper, at full brightness.
QColor paperColorOf(const Light& light);

/// None for a sun, or for a luminaire that has it from a file which is missing.
std::optional<double> knownLumensOf(const Light& light);

/// Every light has its row, but only those that are installed count in the totals.
Table scheduleOf(const Scene& scene, const Inventory& inventory);

/// One row for each light. No name is taken for a formula by a spreadsheet.
QString scheduleAsCsv(const std::vector<Light>& lights);

Table cueListOf(const Scene& scene);

} // namespace lampwright
