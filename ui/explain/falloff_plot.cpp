#include "ui/explain/falloff_plot.h"

#include "render/trace/figure.h"
#include "ui/theme.h"

#include <QPainter>

namespace lampwright {
namespace {

constexpr int falloffHeight = 92;

void paintFalloff(QPainter& painter, const QRectF& area, const FalloffCurve& curve)
{
    const QRectF plot = area.adjusted(0, 22, 0, -20);
    const double first = curve.points.front().x;
    const double last = curve.points.back().x;
    const double top = std::max(
        {std::ranges::max(curve.points, {}, [](const dvec2& point) { return point.y; }).y, curve.mark.y, 1e-9});
    const auto placeOf = [&](const dvec2& point) {
        return QPointF(plot.left() + plot.width() * (point.x - first) / std::max(last - first, 1e-9),
                       plot.bottom() - (plot.height() - 5) * point.y / top);
    };
    QPolygonF line;
    for (const dvec2& point : curve.points)
        line << placeOf(point);
    painter.fillRect(plot, theme::well);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::selection);
    painter.drawPolygon(QPolygonF(line) << plot.bottomRight() << plot.bottomLeft());
    painter.setPen(QPen(theme::accent, 1.5));
    painter.drawPolyline(line);

    const QPointF mark = placeOf(curve.mark);
    painter.setPen(QPen(theme::text, 1, Qt::DotLine));
    painter.drawLine(mark, QPointF(mark.x(), plot.bottom()));
    painter.setPen(theme::text);
    painter.setBrush(theme::text);
    painter.drawEllipse(mark, 3, 3);
    const QRectF words = area.adjusted(0, 3, 0, -3);
    painter.drawText(words, Qt::AlignBottom | Qt::AlignHCenter,
                     luxText(curve.mark.y) + " at " + formulaNumber(curve.mark.x) + curve.unit);
    painter.setPen(theme::mutedText);
    painter.drawText(words, Qt::AlignTop | Qt::AlignLeft, curve.title);
    painter.drawText(words, Qt::AlignBottom | Qt::AlignLeft, formulaNumber(first) + curve.unit);
    painter.drawText(words, Qt::AlignBottom | Qt::AlignRight, formulaNumber(last) + curve.unit);
}

} // namespace

void FalloffPlot::setCurves(std::vector<FalloffCurve> curves)
{
    m_curves = std::move(curves);
    setFixedHeight(falloffHeight * static_cast<int>(m_curves.size()));
    update();
}

void FalloffPlot::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int top = 0; const FalloffCurve& curve : m_curves)
        paintFalloff(painter, QRectF(10, std::exchange(top, top + falloffHeight), width() - 20, falloffHeight), curve);
}

} // namespace lampwright
