#pragma once

#include "render/report/report.h"
#include "render/report/sheet.h"

namespace lampwright {

/// The plan to scale with the lights on it, on `paper` or else the smallest ISO sheet that has room for their names.
/// Throws Cancelled.
Page plotPage(const Scene& scene, const ReportOptions& options, const QSizeF& paper, const Progress& progress);

} // namespace lampwright
