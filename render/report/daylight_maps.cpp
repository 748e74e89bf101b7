#include "render/report/daylight_maps.h"

#include "render/scene/meter_grid.h"

namespace lampwright {

std::span<const DaylightMap> daylightMaps()
{
    static const Bands parts{{0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100}, "%"};
    static const std::array<DaylightMap, 5> maps{{
        {"Daylight factor",
         "Of the light outdoors, under an overcast sky",
         {{0, 0.5, 1, 2, 3, 5, 7.5, 10, 100}, "%"},
         false,
         [](const DaylightPoint& point) { return point.factor; }},
        {"Daylight autonomy", "Working hours with 300 lx; sDA is the area from 50%", parts, true,
         [](const DaylightPoint& point) { return point.year.autonomy.value; }},
        {"Useful daylight", "Working hours with 100 to 3000 lx", parts, true,
         [](const DaylightPoint& point) { return point.year.useful.value; }},
        {"Direct sun",
         "Working hours with 1000 lx of sun; ASE is the area over 250",
         {{0, 1, 50, 100, 250, 500, 750, 1000, workingHours}, "h"},
         true,
         [](const DaylightPoint& point) { return point.year.sunHours; }},
        {"EN 17037",
         "What half of the daylight hours reach",
         {{0, 100, 300, 500, 750, 100'000}},
         true,
         [](const DaylightPoint& point) { return point.year.medianLux.value; }},
    }};
    return maps;
}

std::vector<DaylightCell> daylightCellsOf(const AreaDaylight& area)
{
    if (!area.grid.size)
        return {};
    const Aim aim = aimOf(area.grid.direction, area.grid.across);
    const dvec2 half = *area.grid.size / dvec2(2 * cellsOf(area.grid));
    const dvec3 along = half.x * aim.across;
    const dvec3 down = half.y * aim.up;
    const std::vector<dvec3> centres = pointsOf(area.grid);
    std::vector<DaylightCell> cells;
    for (size_t i = 0; i < centres.size(); ++i)
        if (const dvec3& at = centres[i]; area.points[i].weight > 0)
            cells.push_back(
                {&area.points[i], {at - along - down, at + along - down, at + along + down, at - along + down}});
    return cells;
}

const Bands& chartBands()
{
    static const Bands bands{{0, 100, 300, 500, 750, 1500, 3000, 100'000}};
    return bands;
}

QImage yearChartOf(const AreaDaylight& area)
{
    QImage chart(daysInYear, 24, QImage::Format_ARGB32_Premultiplied);
    chart.fill(Qt::transparent);
    std::vector<QRgb> colors(chartBands().count());
    for (int band = 0; band < chartBands().count(); ++band)
        colors[band] = chartBands().colorOf(band).rgb();
    for (int hour = 0; hour < std::ssize(area.hourlyMean); ++hour)
        if (area.hourlyMean[hour] > 0)
            chart.setPixel(hour / 24, 23 - hour % 24, colors[chartBands().bandOf(area.hourlyMean[hour])]);
    return chart;
}

} // namespace lampwright
