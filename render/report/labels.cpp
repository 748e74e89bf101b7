#include "render/report/labels.h"

namespace lampwright {
namespace {

constexpr double labelCell = 0.25 * mm;

} // namespace

void drawLabels(QPainter& painter, const std::vector<PlanLabel>& labels, bool isBacked)
{
    const auto nearest = [](const QRectF& area, const QPointF& to) {
        return QPointF(std::clamp(to.x(), area.left(), area.right()), std::clamp(to.y(), area.top(), area.bottom()));
    };
    for (const PlanLabel& label : labels) {
        const QPointF start = nearest(label.area, label.symbol.center());
        if (const QLineF leader(start, nearest(label.symbol, start)); leader.length() > 1.5 * mm) {
            painter.setPen(penOf(label.style.color, 0.1));
            painter.drawLine(leader);
        }
    }
    for (const PlanLabel& label : labels) {
        if (isBacked)
            painter.fillRect(label.area, QColor(255, 255, 255, 215));
        drawLine(painter, label.area.center(), label.text, label.style, Qt::AlignHCenter);
    }
}

QSizeF labelSizeOf(const QString& text, const TextStyle& style)
{
    return {style.widthOf(text) + mm, 0.4 * mm * style.points};
}

LabelPlacer::LabelPlacer(const QRectF& frame)
    : m_frame(frame),
      m_cells((frame.size() / labelCell).toSize()),
      m_taken(static_cast<size_t>(m_cells.width()) * m_cells.height())
{
}

QRect LabelPlacer::cellsUnder(const QRectF& area) const
{
    const QRectF inside = area & m_frame;
    return QRectF((inside.topLeft() - m_frame.topLeft()) / labelCell, inside.size() / labelCell).toAlignedRect() &
           QRect({}, m_cells);
}

void LabelPlacer::mark(const QRectF& area)
{
    const QRect cells = cellsUnder(area);
    for (int y = cells.top(); y <= cells.bottom(); ++y)
        std::fill_n(m_taken.begin() + y * m_cells.width() + cells.left(), cells.width(), true);
}

bool LabelPlacer::isFree(const QRectF& area) const
{
    const QRect cells = cellsUnder(area);
    for (int y = cells.top(); y <= cells.bottom(); ++y)
        for (int x = cells.left(); x <= cells.right(); ++x)
            if (m_taken[y * m_cells.width() + x])
                return false;
    return m_frame.contains(area);
}

bool LabelPlacer::take(const QRectF& area)
{
    if (!isFree(area))
        return false;
    mark(area);
    return true;
}

std::optional<QRectF> LabelPlacer::place(const QRectF& symbol, const QSizeF& label, double reach)
{
    constexpr std::array<QPointF, 8> ways{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    constexpr double ringWidth = 1.5 * mm;
    for (int ring = 0; ring * ringWidth <= reach; ++ring) {
        const QSizeF offset = (symbol.size() + label) / 2 + QSizeF(1, 1) * (ring * ringWidth + 2.1 * labelCell);
        for (const QPointF& way : ways) {
            QRectF area({}, label);
            area.moveCenter(symbol.center() + QPointF(way.x() * offset.width(), way.y() * offset.height()));
            if (take(area))
                return area;
        }
    }
    return {};
}

} // namespace lampwright
