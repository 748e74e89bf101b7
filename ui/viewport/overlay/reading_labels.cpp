#include "ui/viewport/overlay/reading_labels.h"

#include "render/scene/meter_grid.h"
#include "ui/theme.h"
#include "ui/widgets/number_text.h"

namespace lampwright {
namespace {

constexpr size_t mostReadingLabels = 400;
constexpr int mostValuesEachWay = 24;

} // namespace

bool ReadingLabels::sees(Id owner, const dvec3& point) const
{
    const Projection& projection = m_overlay.projection();
    if (!projection.shows(point) || !m_context.isOnStorey(point.y))
        return false;
    if (isSelected(owner))
        return true;
    const std::optional<Pick> hit = m_context.surfaces.pick(projection.sightThrough(*projection.pixelOf(point)));
    const double depth = projection.depthOf(point);
    return !hit || projection.depthOf(hit->position) > depth - 2 * projection.pixelSize(depth);
}

void ReadingLabels::add(Id owner, const dvec3& point, const QString& text, const QColor& color, const dvec2& room,
                        double rise)
{
    const std::optional<dvec2> pixel = m_overlay.projection().pixelOf(point);
    if (!pixel || m_taken.size() >= mostReadingLabels)
        return;
    QRectF box(0, 0, 6.5 * static_cast<double>(text.size()) + 12, 18);
    box.moveCenter({pixel->x, pixel->y - rise});
    box.moveLeft(std::max(0.0, std::min(box.left(), m_overlay.projection().size.x - box.width())));
    const QRectF padded = box.adjusted(-room.x, -room.y, room.x, room.y);
    if (std::ranges::any_of(m_taken, [&](const QRectF& other) { return other.intersects(padded); }) ||
        !sees(owner, point))
        return;
    m_taken.push_back(box);
    m_overlay.label({box.center().x(), box.center().y()}, text, color);
}

void drawGridValues(ReadingLabels& labels, const ShownGrid& grid, bool settled, bool brief)
{
    for (const Isoline& line : grid.isolines)
        labels.overlay().stroke(line.path, {faded(theme::meter, settled ? 0.9 : 0.45)});
    if (brief)
        return;
    const dvec2 room = labels.isSelected(grid.meter.id) ? dvec2(8, 10) : dvec2(28, 26);
    const double least = grid.meter.target.uniformity.value_or(0) * grid.reading.mean;
    const auto add = [&](const PointReading& point) {
        const QColor color = !settled ? theme::mutedText : point.lux < least ? theme::warning : theme::text;
        if (point.counts())
            labels.add(grid.owner, point.position, amountText(point.lux), color, room);
    };
    add(std::ranges::min(grid.reading.counted(), {}, &PointReading::lux));
    add(std::ranges::max(grid.reading.counted(), {}, &PointReading::lux));
    for (const Isoline& line : grid.isolines)
        labels.add(grid.owner, line.path[line.path.size() / 2], numberText(line.lux, "lx"), theme::meter, room / 2.0);
    const ivec2 cells = cellsOf(grid.meter);
    const ivec2 stride = (cells + mostValuesEachWay - 1) / mostValuesEachWay;
    for (int y = stride.y / 2; y < cells.y; y += stride.y)
        for (int x = stride.x / 2; x < cells.x; x += stride.x)
            add(grid.reading.points[y * cells.x + x]);
}

} // namespace lampwright
