#pragma once

#include "render/design/daylight/area_daylight.h"
#include "render/report/bands.h"

#include <QImage>

// How the window and the report both picture daylight.

namespace lampwright {

struct DaylightMap {
    QString title;
    QString meaning;
    Bands bands;
    bool needsYear;
    double (*valueAt)(const DaylightPoint&);

    QColor colorAt(const DaylightPoint& point) const { return bands.colorOf(bands.bandOf(valueAt(point))); }
};

std::span<const DaylightMap> daylightMaps();

struct DaylightCell {
    const DaylightPoint* point;
    std::vector<dvec3> corners;
};

/// Of the points that count; none where the area is no grid.
std::vector<DaylightCell> daylightCellsOf(const AreaDaylight& area);

/// For the chart's lux.
const Bands& chartBands();
/// The area's mean lux in a pixel for each hour: days run to the right, and hours up. It is clear in the dark.
QImage yearChartOf(const AreaDaylight& area);

} // namespace lampwright
