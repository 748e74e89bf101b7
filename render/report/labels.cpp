#include "render/report/labels.h"

#include "render/report/sheet.h"

namespace lampwright {
namespace {

constexpr double labelCell = 0.25 * mm;

} // namespace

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

std::optional<QRectF> LabelPlacer::place(const QRectF& symbol, const QSizeF& label, double reach)
{
    constexpr std::array<QPointF, 8> ways{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    constexpr double ringWidth = 1.5 * mm;
    for (int ring = 0; ring * ringWidth <= reach; ++ring) {
        const QSizeF offset = (symbol.size() + label) / 2 + QSizeF(1, 1) * (ring * ringWidth + 2.1 * labelCell);
        for (const QPointF& way : ways) {
            QRectF area({}, label);
            area.moveCenter(symbol.center() + QPointF(way.x() * offset.width(), way.y() * offset.height()));
            if (isFree(area)) {
                mark(area);
                return area;
            }
        }
    }
    return {};
}

} // namespace lampwright
