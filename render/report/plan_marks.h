#pragma once

#include "render/report/plan.h"
#include "render/report/sheet.h"

// What the light plot and the rooms' plans both show. Every `toPaper` takes a place on the plan there.

namespace lampwright {

/// The largest scale of a scale rule that is no larger than 1:`least`; 50 for 1:50.
double usualScale(double least);

/// In metres: the least detail that shows at that scale.
inline double grainAt(double unitsPerMetre)
{
    return 0.12 * mm / unitsPerMetre;
}

void drawPlan(QPainter& painter, const QTransform& toPaper, const Plan& plan);

/// One point stands for a point meter.
void drawMeterOutline(QPainter& painter, const QPolygonF& outline);

void drawScaleBar(Flow& flow, double unitsPerMetre);

/// On the plan: as the first placed sun has it, or else -Z.
dvec2 northOf(const std::vector<Light>& lights);
void drawNorth(QPainter& painter, const QPointF& at, const QTransform& toPaper, const dvec2& north);

/// Writes one line of a key, and returns where its symbol goes.
QPointF drawKeyEntry(Flow& flow, const QString& text, const TextStyle& style, size_t count = 0);

} // namespace lampwright
