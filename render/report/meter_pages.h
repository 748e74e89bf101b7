#pragma once

#include "render/report/sheet.h"
#include "render/scene/scene.h"
#include "render/trace/reading.h"

namespace lampwright {

/// A table of all the meters with the method, then a page with the map of each grid.
Pages meterPages(const Scene& scene, const std::vector<MeterReading>& readings, const MeasureOptions& options,
                 const QSizeF& paper);

} // namespace lampwright
