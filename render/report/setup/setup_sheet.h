#pragma once

#include "render/report/report.h"
#include "render/report/sheet.h"

namespace lampwright {

/// The shot, a plan, a side view and a row for each lamp and board. That is one page, on A3 where `paper` is too small;
/// rows that do not fit even there follow on others. Throws Cancelled.
Pages setupPages(const Scene& scene, const ReportOptions& options, QSizeF paper, const Progress& progress);

} // namespace lampwright
