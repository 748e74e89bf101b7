#pragma once

#include "render/report/inventory.h"
#include "render/report/report.h"
#include "render/report/sheet.h"

namespace lampwright {

/// The plan to scale with the installed lights on it, on `paper` or else the smallest ISO sheet that has room for their
/// names. One for each storey, from the lowest up. Throws Cancelled.
Pages plotPages(const Scene& scene, const Inventory& inventory, const ReportOptions& options, const QSizeF& paper,
                const Progress& progress);

/// The place of the storey that a height lies in or above; under them all, the lowest.
size_t storeyAtHeight(const std::vector<Storey>& storeys, double height);

} // namespace lampwright
