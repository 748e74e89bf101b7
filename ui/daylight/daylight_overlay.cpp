#include "ui/daylight/daylight_overlay.h"

#include "ui/theme.h"
#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/tool_context.h"

namespace lampwright {
namespace {

void drawDaylightKey(Overlay& overlay, const DaylightMap& map, bool isSettled)
{
    constexpr double pitch = 20;
    const Bands& bands = map.bands;
    dvec2 at(12, 22);
    overlay.label(at, (isSettled ? "" : "≈ ") + map.title + ", without blinds", theme::text,
                  Qt::AlignLeft | Qt::AlignVCenter);
    at.y += 4;
    for (int band = bands.count() - 1; band >= 0; --band) {
        at.y += pitch;
        overlay.disc(at + dvec2(9, 0), 7, bands.colorOf(band));
        const QString range = band + 1 == bands.count()
                                  ? QString("from %L1").arg(bands.edges[band])
                                  : QString("%L1–%L2").arg(bands.edges[band]).arg(bands.edges[band + 1]);
        overlay.label(at + dvec2(22, 0), range + ' ' + bands.unit, theme::text, Qt::AlignLeft | Qt::AlignVCenter);
    }
}

} // namespace

void drawDaylightMap(Overlay& overlay, const ToolContext& context, const DaylightStudy& study, const DaylightMap& map,
                     bool isCurrent)
{
    if (map.needsYear && !study.hasYear)
        return;
    bool isSettled = isCurrent;
    for (const AreaDaylight* area : study.areas()) {
        if (!context.isOnStorey(area->grid.position.y))
            continue;
        isSettled = isSettled && area->find(map.needsYear ? figures::da : figures::daylightFactor)->isSettled;
        for (const auto& [point, corners] : daylightCellsOf(*area))
            overlay.fill(corners, faded(map.colorAt(*point), isCurrent ? 1 : 0.4));
    }
    drawDaylightKey(overlay, map, isSettled);
}

} // namespace lampwright
