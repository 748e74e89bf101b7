#include "render/report/polar_diagram.h"

#include "render/scene/rounding.h"

#include <QLineF>
#include <QPainter>

#include <algorithm>

namespace lampwright {
namespace {

QPointF alongGamma(double degrees)
{
    return {std::sin(glm::radians(degrees)), std::cos(glm::radians(degrees))};
}

double reachOf(const std::vector<PolarCurve>& curves)
{
    double reach = 0;
    for (const PolarCurve& curve : curves)
        for (const QPointF& point : curve.points)
            reach = std::max(reach, std::hypot(point.x(), point.y()));
    return reach;
}

/// At the file's own angles, so that no peak is missed, and between them, so that arcs stay round.
PolarCurve curveIn(const Photometry& photometry, double plane, double gain)
{
    std::vector<double> angles;
    for (int gamma = -180; gamma <= 180; gamma += 3)
        angles.push_back(gamma);
    for (const double gamma : photometry.gammas)
        angles.insert(angles.end(), {-gamma, gamma});
    constexpr double hair = 1e-6; // A table that ends while there is still light drops straight to nothing.
    angles.insert(angles.end(), {-photometry.gammas.back() - hair, photometry.gammas.back() + hair});
    std::ranges::sort(angles);

    const double unseen = gain * photometry.peak() / 400;
    PolarCurve curve{plane};
    for (const double angle : angles) {
        const double candela = photometry.candelaAt(angle < 0 ? plane + 180 : plane, std::min(std::abs(angle), 180.0));
        const QPointF point = gain * candela * alongGamma(angle);
        if (curve.points.isEmpty() || QLineF(curve.points.back(), point).length() > unseen)
            curve.points << point;
    }
    return curve;
}

/// From candela to the painter's coordinates.
struct PolarFrame {
    QPointF centre;
    double scale = 1;
};

PolarFrame fitted(const QRectF& candela, const QRectF& area)
{
    const double scale = std::min(area.width() / candela.width(), area.height() / candela.height());
    return {area.center() - scale * candela.center(), scale};
}

void drawPolarGrid(QPainter& painter, const QRectF& area, const PolarFrame& frame, double step, const QPen& pen)
{
    const double far = std::hypot(area.width(), area.height());
    painter.setPen(pen);
    const double gap = step * frame.scale;
    for (int ring = 1; ring * gap < far; ++ring)
        painter.drawEllipse(frame.centre, ring * gap, ring * gap);
    for (int gamma = 0; gamma < 360; gamma += 30)
        painter.drawLine(frame.centre, frame.centre + far * alongGamma(gamma));
    painter.drawRect(area);
}

/// Down the axis, on as many rings as there is room for.
void drawPolarScale(QPainter& painter, const QRectF& area, const PolarFrame& frame, double step)
{
    const double line = painter.fontMetrics().height();
    const double gap = step * frame.scale;
    const auto stride = static_cast<int>(std::ceil(1.5 * line / gap));
    const auto last = static_cast<int>((area.bottom() - frame.centre.y()) / gap);
    for (int ring = last; ring > 0 && ring * gap > line; ring -= stride)
        painter.drawText(frame.centre + QPointF(line / 5, ring * gap - line / 5),
                         QString::number(ring * step, 'g', 9) + (ring == last ? " cd" : ""));
}

void drawPolarLegend(QPainter& painter, const QRectF& area, const std::vector<PolarCurve>& curves,
                     const PolarStyle& style)
{
    QRectF cell(area.topLeft(), QSizeF(area.width() / static_cast<double>(curves.size()), area.height()));
    for (size_t i = 0; i < curves.size(); ++i) {
        const double plane = std::round(curves[i].plane);
        painter.setPen(style.curves.at(i));
        painter.drawText(cell, Qt::AlignHCenter | Qt::AlignBottom,
                         curves.size() == 1 ? "C0–180 and C90–270" : QString("C%1–%2").arg(plane).arg(plane + 180));
        cell.translate(cell.width(), 0);
    }
}

} // namespace

std::vector<PolarCurve> polarCurvesOf(const Photometry& photometry, double gain)
{
    std::vector curves{curveIn(photometry, 0, gain)};
    if (PolarCurve second = curveIn(photometry, 90, gain); second.points != curves.front().points)
        curves.push_back(std::move(second));
    if (gain * photometry.peak() > 1.15 * reachOf(curves)) {
        const auto index =
            static_cast<size_t>(std::ranges::max_element(photometry.candela) - photometry.candela.begin());
        curves.push_back(
            curveIn(photometry, std::fmod(photometry.planes[index / photometry.gammas.size()], 180), gain));
    }
    return curves;
}

void drawPolarDiagram(QPainter& painter, const QRectF& area, const std::vector<PolarCurve>& curves,
                      const PolarStyle& style)
{
    if (std::min(area.width(), area.height()) < 2 * painter.fontMetrics().height())
        return;
    const double reach = reachOf(curves) > 0 ? reachOf(curves) : 1;
    QRectF bounds(-reach / 50, -reach / 50, reach / 25, reach / 25);
    for (const PolarCurve& curve : curves)
        bounds |= curve.points.boundingRect();
    const double line = painter.fontMetrics().height();
    const double hairline = line / 15;

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    const QRectF plot = area.adjusted(hairline, hairline, -hairline, style.annotated ? -1.2 * line : -hairline);
    const double step = roundStep(reach / 5);
    if (style.annotated) {
        drawPolarLegend(painter, area, curves, style);
        const double side = std::max(-bounds.left(), bounds.right());
        const double margin = 0.06 * reach;
        bounds = QRectF(QPointF(-side, bounds.top()), QPointF(side, bounds.bottom()))
                     .adjusted(-margin, -margin, margin, margin);
    }
    const PolarFrame frame = fitted(bounds, plot);
    painter.setClipRect(plot.adjusted(-hairline, -hairline, hairline, hairline), Qt::IntersectClip);
    if (style.annotated)
        drawPolarGrid(painter, plot, frame, step, {style.grid, hairline});

    const QTransform toArea(frame.scale, 0, 0, frame.scale, frame.centre.x(), frame.centre.y());
    for (size_t i = curves.size(); i-- > 0;) {
        QColor tint = style.curves.at(i);
        // Dashes tell the planes apart in a grey print too.
        painter.setPen(QPen(tint, 1.3 * hairline, i > 0 && style.annotated ? Qt::DashLine : Qt::SolidLine, Qt::RoundCap,
                            Qt::RoundJoin));
        tint.setAlphaF(i == 0 ? 0.2F : 0.08F);
        painter.setBrush(tint);
        painter.drawPolygon(toArea.map(curves[i].points));
    }
    painter.setPen(style.text);
    if (style.annotated)
        drawPolarScale(painter, plot, frame, step);
    painter.restore();
}

} // namespace lampwright
