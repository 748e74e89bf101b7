#pragma once

#include "render/report/contours.h"
#include "render/report/sheet.h"

// False colour in steps.

namespace lampwright {

struct Bands {
    std::vector<double> edges; ///< Rising from 0. The last band takes all that is higher, too.
    QString unit = "lx";
    bool isPale = false; ///< So that a plan can be drawn over it.

    int count() const { return static_cast<int>(edges.size()) - 1; }
    int bandOf(double value) const;
    QColor colorOf(int band) const;
};

/// Even steps from 0, so that an evenly lit surface looks even.
Bands evenBands(double most);

/// Round steps that widen as they rise, so that one scale serves dim rooms and bright ones.
Bands commonBands(double least, double most);

/// Along the longer side of `bar`.
void drawBandLegend(QPainter& painter, const QRectF& bar, const Bands& bands);

/// Values at the centres of cells, run smoothly from one to the next and never beyond them. It reaches half a cell past
/// the grid, so clip what it draws.
class BandMap {
public:
    /// `toPaper` takes the unit square to where the grid lies.
    BandMap(const ivec2& cells, const std::vector<double>& values, const QTransform& toPaper);

    std::vector<QPolygonF> contoursAt(double level) const;
    void fill(QPainter& painter, const Bands& bands) const;
    /// Of a cell, in the order of the values.
    QPolygonF outlineOf(size_t cell) const;

private:
    ivec2 m_cells;
    int m_fineness; ///< Nodes to a cell.
    double m_least;
    QTransform m_fromCells;
    NodeGrid m_grid;
};

} // namespace lampwright
