#include "ui/meters/meter_overlay.h"

#include "render/report/sheet.h"
#include "render/scene/meter_grid.h"
#include "render/trace/figure.h"
#include "ui/meters/live_meters.h"
#include "ui/meters/verdict_text.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/tool_context.h"
#include "ui/widgets/number_text.h"

namespace lampwright {
namespace {

constexpr size_t mostReadingLabels = 400;
constexpr int mostValuesEachWay = 24;
constexpr double leastDetailedGrid = 90; // Pixels. A smaller one shows its values only when selected.

/// Places labels so that none covers an earlier one.
class ReadingLabels {
public:
    ReadingLabels(Overlay& overlay, const ToolContext& context) : m_overlay(overlay), m_context(context) {}

    /// Whether the point is in the picture, with nothing in front of it that counts.
    bool sees(const Meter& meter, const dvec3& point) const
    {
        const Projection& projection = m_overlay.projection();
        if (!projection.shows(point))
            return false;
        if (m_context.isSelected(meter.id))
            return true;
        const std::optional<Pick> hit = m_context.surfaces.pick(projection.sightThrough(*projection.pixelOf(point)));
        const double depth = projection.depthOf(point);
        return !hit || projection.depthOf(hit->position) > depth - 2 * projection.pixelSize(depth);
    }

    /// `room` is what is kept clear round it, in pixels.
    void add(const Meter& meter, const dvec3& point, const QString& text, const QColor& color, const dvec2& room,
             double rise = 0)
    {
        const std::optional<dvec2> pixel = m_overlay.projection().pixelOf(point);
        if (!pixel || m_taken.size() >= mostReadingLabels)
            return;
        QRectF box(0, 0, 6.5 * static_cast<double>(text.size()) + 12, 18);
        box.moveCenter({pixel->x, pixel->y - rise});
        box.moveLeft(std::max(0.0, std::min(box.left(), m_overlay.projection().size.x - box.width())));
        const QRectF padded = box.adjusted(-room.x, -room.y, room.x, room.y);
        if (std::ranges::any_of(m_taken, [&](const QRectF& other) { return other.intersects(padded); }) ||
            !sees(meter, point))
            return;
        m_taken.push_back(box);
        m_overlay.label({box.center().x(), box.center().y()}, text, color);
    }

private:
    Overlay& m_overlay;
    const ToolContext& m_context;
    std::vector<QRectF> m_taken;
};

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
        if (low > lowest && labels.sees(live.meter, points[i].position))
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
    if (settled && hasTarget(live.meter))
        text += "  " + verdict.word;
    labels.add(live.meter, place, text, hasTarget(live.meter) || !settled ? verdict.color : theme::meter, {0, 0},
               belowSymbol);
}

void addValues(ReadingLabels& labels, const LiveReading& live, bool settled, bool selected)
{
    const dvec2 room = selected ? dvec2(8, 10) : dvec2(28, 26);
    const std::vector<PointReading>& points = live.reading.points;
    const double least = live.meter.target.uniformity.value_or(0) * live.reading.mean;
    const auto add = [&](const PointReading& point) {
        const QColor color = !settled ? theme::mutedText : point.lux < least ? theme::warning : theme::text;
        labels.add(live.meter, point.position, amountText(point.lux), color, room);
    };
    add(std::ranges::min(points, {}, &PointReading::lux));
    add(std::ranges::max(points, {}, &PointReading::lux));
    for (const Isoline& line : live.isolines)
        labels.add(live.meter, line.path[line.path.size() / 2], numberText(line.lux, "lx"), theme::meter, room / 2.0);
    const ivec2 cells = cellsOf(live.meter);
    const ivec2 stride = (cells + mostValuesEachWay - 1) / mostValuesEachWay;
    for (int y = stride.y / 2; y < cells.y; y += stride.y)
        for (int x = stride.x / 2; x < cells.x; x += stride.x)
            add(points[y * cells.x + x]);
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
        if (live.reading.points.size() > 1 && (hasRoom || context.isSelected(live.meter.id)))
            grids.insert(context.isSelected(live.meter.id) ? grids.begin() : grids.end(), &live);
    }
    for (const LiveReading* live : grids) {
        const bool settled = meters.isSettled(*live);
        for (const Isoline& line : live->isolines)
            overlay.stroke(line.path, {faded(theme::meter, settled ? 0.9 : 0.45)});
        if (!brief)
            addValues(labels, *live, settled, context.isSelected(live->meter.id));
    }
}

} // namespace lampwright
