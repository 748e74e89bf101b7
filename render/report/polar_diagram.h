#pragma once

#include "render/scene/photometry.h"

#include <QColor>
#include <QPolygonF>

class QPainter;

namespace lampwright {

/// Intensity in one plane through a luminaire's aim.
struct PolarCurve {
    double plane = 0; ///< The C angle of the right half; the left half is the opposite one.
    QPolygonF points; ///< In candela, with gamma 0 along +y.
};

/// C0–180; C90–270 unless that is the same; and the plane of the peak where those two miss it, as in a road lantern.
/// `gain` multiplies the file's candela.
std::vector<PolarCurve> polarCurvesOf(const Photometry& photometry, double gain = 1);

/// Suits paper as it stands.
struct PolarStyle {
    std::array<QColor, 3> curves{QColor(0xc8, 0x78, 0x00), QColor(0x20, 0x60, 0xc0), QColor(0x30, 0x90, 0x50)};
    QColor grid{0xd0, 0xd0, 0xd0};
    QColor text{0x50, 0x50, 0x50};
    bool annotated = true; ///< Rings, spokes, scale and legend; without them the curves fill the area.
};

/// Stays within `area`. Text is in the painter's font, and line widths follow that font's height.
void drawPolarDiagram(QPainter& painter, const QRectF& area, const std::vector<PolarCurve>& curves,
                      const PolarStyle& style = {});

} // namespace lampwright
