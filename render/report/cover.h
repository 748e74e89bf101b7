#pragma once

#include "render/report/report.h"
#include "render/report/sheet.h"

namespace lampwright {

/// The title, the rendered view, the main figures and the contents. `pages` are those that will follow it.
Page coverPage(const Scene& scene, const ReportOptions& options, const QImage& view,
               const std::vector<MeterReading>& readings, const Pages& pages);

/// Which look or moment of the cues is shown; empty for the lights as listed.
QString stateText(const ReportOptions& options);

QString dateText(const QDate& date);

} // namespace lampwright
