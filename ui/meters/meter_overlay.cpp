#include "ui/meters/meter_overlay.h"

#include "render/report/sheet.h"
#include "render/trace/figure.h"
#include "ui/meters/live_meters.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/reading_labels.h"
#include "ui/viewport/tool_context.h"
#include "ui/widgets/verdict_text.h"

namespace lampwright {
namespace {

constexpr double leastDetailedGrid = 90; // Pixels. A smaller one shows its values only when selected.

/// Where the meter shows lowest in the picture, so that a label there covers none of its values.
std::optional<dvec3> visiblePlace(const ReadingLabels& labels, const Projection& projection, const LiveReading& live)
{
    const std::vector<PointReading>& points = live.reading.points;
    std::optional<dvec3> place;
    double lowest = -infinity;
    for (size_t i = 0; i < points.size(); i += points.size() / 61 + 1) {
        const std::optional<dvec2> pixel = projection.pixelOf(points[i].position);
        if (!pixel || any(greaterThan(abs(*pixel - projection.size / 2.0), projection.size / 2.0 - dvec2(30, 36))))
            continue;
        // Along a level edge, the middle wins.
        const double low =
            pixel->y - 0.3 * std::abs(pixel->x - projection.pixelOf(live.meter.position).value_or(*pixel).x);
        if (low > lowest && labels.sees(live.meter.id, points[i].position))
            std::tie(place, lowest) = std::pair(points[i].position, low);
    }
    return place;
}

void addSummary(ReadingLabels& labels, const LiveReading& live, const dvec3& place, bool settled)
{
    constexpr double belowSymbol = -27;
    const VerdictText verdict = verdictTextOf(live.meter, live.reading, settled);
    QString text = (settled ? "" : "≈ ") + meanText(live.meter, live.reading) + " lx";
    if (live.meter.size)
        text = isolated(live.meter.name.left(24)) + "  " + text + "  U " + uniformityText(live.meter, live.reading);
    if (live.reading.ugr)
        text += "  UGR " + figureOf(figures::ugr, live.reading, live.meter.target).text();
    if (settled && hasTarget(live.meter))
        text += "  " + verdict.word;
    labels.add(live.meter.id, place, text, hasTarget(live.meter) || !settled ? verdict.color : theme::meter, {0, 0},
               belowSymbol);
}

} // namespace

void drawReadings(Overlay& overlay, const ToolContext& context, const LiveMeters& meters, bool brief)
{
    ReadingLabels labels(overlay, context);
    std::vector<const LiveReading*> grids;
    for (const LiveReading& live : meters.report().readings) {
        const std::optional<dvec3> place = visiblePlace(labels, overlay.projection(), live);
        if (!place)
            continue;
        addSummary(labels, live, *place, meters.isSettled(live));
        const dvec2 size = live.meter.size.value_or(dvec2(0));
        const bool hasRoom = std::min(size.x, size.y) > leastDetailedGrid * context.pixelSizeAt(*place);
        if (live.reading.points.size() > 1 && !overlay.hasMap && (hasRoom || context.isSelected(live.meter.id)))
            grids.insert(context.isSelected(live.meter.id) ? grids.begin() : grids.end(), &live);
    }
    for (const LiveReading* live : grids)
        drawGridValues(labels, {live->meter.id, live->meter, live->reading, live->isolines}, meters.isSettled(*live),
                       brief);
}

} // namespace lampwright
