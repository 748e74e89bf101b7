#pragma once

#include "render/report/report.h"

namespace lampwright {

struct CoverView {
    QImage image;
    QString caption;
};

/// From the project's camera or, where that would show only the outside of its rooms, from above them with the ceilings
/// cut away. Throws Cancelled.
CoverView coverViewOf(const Scene& scene, const ReportOptions& options, const Progress& progress);

} // namespace lampwright
