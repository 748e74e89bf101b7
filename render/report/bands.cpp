#include "render/report/bands.h"

#include "render/report/numbers.h"
#include "render/scene/formulas.h"
#include "render/scene/rounding.h"
#include "render/trace/reading.h"

#include <QPainterPath>

namespace lampwright {
namespace {

/// Catmull and Rom's spline, kept between the middle two of its values.
double betweenMiddles(const dvec4& values, double part)
{
    const double rise = values.z - values.y;
    const dvec2 bend = dvec2(values.z - values.x, values.w - values.y) / 2.0 - rise;
    const double value = values.y + part * rise + part * (1 - part) * ((1 - part) * bend.x - part * bend.y);
    return std::clamp(value, std::min(values.y, values.z), std::max(values.y, values.z));
}

/// `place` is in cells from the first one's centre. Outside the grid, the nearest values hold.
double smoothValueAt(const ivec2& cells, const std::vector<double>& values, const dvec2& place)
{
    dvec4 rows;
    for (int y = 0; y < 4; ++y) {
        dvec4 row;
        for (int x = 0; x < 4; ++x) {
            const ivec2 cell = clamp(ivec2(floor(place)) + ivec2(x, y) - 1, ivec2(0), cells - 1);
            row[x] = values[static_cast<size_t>(cell.y) * cells.x + cell.x];
        }
        rows[y] = betweenMiddles(row, fract(place).x);
    }
    return betweenMiddles(rows, fract(place).y);
}

dvec2 cellOfNode(const dvec2& node, int fineness)
{
    return (node - 1.0) / static_cast<double>(fineness) - 1.0;
}

/// The outermost ring of nodes is under every level, and closes the contours.
NodeGrid closedGridOf(const ivec2& cells, const std::vector<double>& values, int fineness)
{
    const ivec2 nodes = (cells + 1) * fineness + 3;
    return {nodes, [&](const ivec2& node) {
                return any(equal(node, ivec2(0))) || any(equal(node, nodes - 1))
                           ? -1
                           : smoothValueAt(cells, values, cellOfNode(node, fineness));
            }};
}

} // namespace

int Bands::bandOf(double value) const
{
    return std::clamp(static_cast<int>(std::ranges::upper_bound(edges, value) - edges.begin()) - 1, 0, count() - 1);
}

QColor Bands::colorOf(int band) const
{
    const auto shade = static_cast<float>((band + 0.5) / count());
    const vec3 color = isPale ? mix(glsl::falseColorRamp(0.15F + 0.85F * shade), vec3(1), 0.52F - 0.2F * shade)
                              : glsl::falseColorRamp(shade);
    return QColor::fromRgbF(color.r, color.g, color.b);
}

Bands evenBands(double most)
{
    const double step = roundStep(std::max(most / 18, negligibleLux));
    Bands bands;
    for (int edge = 0; edge <= std::max(static_cast<int>(most / step) + 1, 7); ++edge)
        bands.edges.push_back(edge * step);
    return bands;
}

Bands commonBands(double least, double most)
{
    constexpr size_t mostBands = 16;
    most = std::max(most, 1.0);
    least = std::clamp(least, most / 1000, most / 2);
    Bands bands{.isPale = true};
    for (const std::vector<double>& steps :
         std::vector<std::vector<double>>{{1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.5, 6, 6.5, 7, 7.5, 8, 9},
                                          {1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9},
                                          {1, 1.5, 2, 3, 4, 5, 6, 7.5},
                                          {1, 2, 3, 5, 7.5},
                                          {1, 2, 5}}) {
        bands.edges = {0};
        for (size_t i = 0; bands.edges.back() <= most; ++i) {
            const size_t decades = i / steps.size();
            if (const double level = powerOfTenBelow(least) * std::pow(10.0, decades) * steps[i % steps.size()];
                level > least)
                bands.edges.push_back(level);
        }
        if (bands.edges.size() <= mostBands + 1)
            break;
    }
    return bands;
}

void drawBandLegend(QPainter& painter, const QRectF& bar, const Bands& bands)
{
    const bool isUpright = bar.height() > bar.width();
    const double pitch = std::max(bar.width(), bar.height()) / bands.count();
    const double needed = isUpright ? 3 * mm : noteStyle.widthOf(shortFigure(bands.edges.back())) + 2 * mm;
    const int stride = static_cast<int>(std::ceil(needed / pitch));
    for (int band = 0; band <= bands.count(); ++band) {
        const QRectF rest = bar.adjusted(isUpright ? 0 : band * pitch, 0, 0, isUpright ? -band * pitch : 0);
        if (band < bands.count())
            painter.fillRect(rest, bands.colorOf(band));
        if (band % stride != 0)
            continue;
        if (isUpright)
            drawLine(painter, rest.bottomRight() + QPointF(1.5 * mm, 0), quantity(bands.edges[band], bands.unit),
                     noteStyle);
        else
            drawLine(painter, rest.bottomLeft() + QPointF(0, 2.6 * mm), shortFigure(bands.edges[band]), noteStyle,
                     band == 0 ? Qt::AlignLeft : Qt::AlignHCenter);
    }
    if (!isUpright)
        drawLine(painter, {bar.right() + 2 * mm, bar.center().y()}, bands.unit, noteStyle);
}

BandMap::BandMap(const ivec2& cells, const std::vector<double>& values, const QTransform& toPaper)
    : m_cells(cells),
      m_fineness(std::clamp(static_cast<int>(64 / std::sqrt(cells.x * cells.y)), 1, 8)),
      m_least(std::ranges::min(values)),
      m_fromCells(QTransform::fromTranslate(0.5, 0.5) * QTransform::fromScale(1.0 / cells.x, 1.0 / cells.y) * toPaper),
      m_grid(closedGridOf(cells, values, m_fineness))
{
}

std::vector<QPolygonF> BandMap::contoursAt(double level) const
{
    std::vector<QPolygonF> lines;
    for (const Contour& contour : m_grid.contoursAt(level)) {
        QPolygonF& line = lines.emplace_back();
        for (const dvec2& node : contour)
            line << m_fromCells.map(pointOf(cellOfNode(node, m_fineness)));
    }
    return lines;
}

void BandMap::fill(QPainter& painter, const Bands& bands) const
{
    // Each band lies over those below it, so that no seams show between them.
    for (int band = bands.bandOf(m_least); band < bands.count(); ++band) {
        QPainterPath region;
        for (const QPolygonF& outline : contoursAt(bands.edges[band]))
            region.addPolygon(outline);
        painter.fillPath(region, bands.colorOf(band));
    }
}

QPolygonF BandMap::outlineOf(size_t cell) const
{
    const auto [row, column] = std::div(static_cast<int>(cell), m_cells.x);
    return m_fromCells.map(QPolygonF(QRectF(column - 0.5, row - 0.5, 1, 1)));
}

} // namespace lampwright
