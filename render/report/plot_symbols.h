#pragma once

#include "render/report/sheet.h"
#include "render/scene/light.h"

#include <QPainterPath>

namespace lampwright {

/// A light as it is drawn on the plot, round the origin.
struct PlotSymbol {
    QPainterPath body;
    QPainterPath marks; ///< Lines over the body.
    QColor fill;
    bool isOn = true;

    QRectF bounds() const { return body.boundingRect() | marks.boundingRect(); }
    /// Whether it is a panel so large that other things must show through it.
    bool isWide() const { return std::min(bounds().width(), bounds().height()) > 12 * mm; }
    void draw(QPainter& painter, const QPointF& at) const;
};

/// Panels and luminous openings are to scale, where that is large enough to see.
PlotSymbol plotSymbolOf(const Light& light, double unitsPerMetre);

/// A dashed line with an arrowhead.
void drawAim(QPainter& painter, const QLineF& line);

/// The outline of an aimed rectangle as seen from above, round the origin.
QPolygonF rectangleInPlan(const Aim& aim, const dvec2& size);

} // namespace lampwright
