#pragma once

#include "render/report/cover_view.h"
#include "render/report/inventory.h"
#include "render/report/report.h"
#include "render/report/sheet.h"

namespace lampwright {

/// The title, the rendered view, the main figures and the contents. `pages` are those that will follow it. The first
/// three arguments must outlive it.
Page coverPage(const Scene& scene, const Inventory& inventory, const ReportReadings& readings,
               const ReportOptions& options, const CoverView& view, const QImage& logo, const Pages& pages);

/// Which look or moment of the cues is shown; empty for the lights as listed.
QString stateText(const ReportOptions& options);

QString dateText(const QDate& date);

} // namespace lampwright
