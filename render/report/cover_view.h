#pragma once

#include "render/report/report.h"

namespace lampwright {

struct CoverView {
    QImage image;
    QString caption;
};

/// Null where the cover shows no named camera. Throws Error for an unknown name.
const NamedCamera* coverCameraOf(const Scene& scene, const ReportOptions& options);

/// That camera's frame. Without one, from the working view or, where that would show only the outside of its rooms,
/// from above them with the ceilings cut away. Throws Cancelled.
CoverView coverViewOf(const Scene& scene, const ReportOptions& options, const Progress& progress);

} // namespace lampwright
