#include "render/report/dimensions.h"

#include "render/report/numbers.h"

namespace lampwright {
namespace {

constexpr TextStyle dimensionStyle{6.5};
constexpr double dimensionPitch = 5 * mm;

/// Without the corners that lie on a straight wall.
Polygon withoutStraightCorners(const Polygon& outline)
{
    const std::vector<Side> sides = sidesOf(outline);
    Polygon corners;
    for (size_t i = 0; i < sides.size(); ++i)
        if (distance(sides[i].along, sides[(i + sides.size() - 1) % sides.size()].along) > 1e-3)
            corners.push_back(outline[i]);
    return corners;
}

/// The sides of the room's extent, along each axis that no wall spans.
std::vector<Side> extentsOf(const Polygon& outline)
{
    const PlanFrame frame(outline);
    Polygon box = rectangleBetween(dvec2(0), frame.size);
    for (dvec2& corner : box)
        corner = frame.toPlan(corner);
    const std::vector<Side> walls = sidesOf(withoutStraightCorners(outline));
    std::vector<Side> extents = sidesOf(box);
    extents.resize(2);
    std::erase_if(extents, [&](const Side& extent) {
        return std::ranges::any_of(walls, [&](const Side& wall) {
            return std::abs(dot(wall.along, extent.along)) > 0.9999 && wall.length > extent.length - 0.005;
        });
    });
    return extents;
}

/// Draws in a frame whose x runs along a line, and in which text is never upside down.
QTransform readableAlong(const QLineF& line)
{
    const double angle = std::fmod(line.angle() + 89, 180) - 89;
    return QTransform::fromTranslate(line.center().x(), line.center().y()).rotate(-angle);
}

} // namespace

double dimensionRoom(const Polygon& outline)
{
    return (extentsOf(outline).empty() ? 1 : 2) * dimensionPitch + 2 * mm;
}

size_t drawDimensions(QPainter& painter, const QTransform& toPaper, const Polygon& outline, double thickness,
                      LabelPlacer& placer)
{
    const double pitch = dimensionPitch / std::sqrt(toPaper.determinant());
    const auto lineOf = [&](const Side& side, double offset) {
        const dvec2 shift = -(thickness + offset) * side.inwards;
        return toPaper.map(QLineF(pointOf(side.from + shift), pointOf(side.at(side.length) + shift)));
    };
    const auto draw = [&](const Side& side, double offset) {
        const QString text = fixedFigure(side.length, 2);
        const QSizeF size = labelSizeOf(text, dimensionStyle);
        const QLineF line = lineOf(side, offset);
        const QTransform along = readableAlong(line);
        const QRectF label(QPointF(-size.width(), -size.height()) / 2, size);
        const bool isClear =
            depthIn(outline, side.at(side.length / 2) - (thickness + offset) * side.inwards) < -thickness - 0.3 * pitch;
        if (!isClear || line.length() < size.width() || !placer.take(along.mapRect(label).adjusted(3, 3, -3, -3)))
            return false;
        const QLineF near = lineOf(side, offset - 0.6 * pitch);
        const QLineF far = lineOf(side, offset + 0.2 * pitch);
        painter.setPen(penOf(ink::muted, 0.1));
        painter.drawLine(near.p1(), far.p1());
        painter.drawLine(near.p2(), far.p2());
        painter.save();
        painter.setTransform(along, true);
        for (const double end : {-0.5, 0.5}) {
            const QPointF tip(end * line.length(), 0);
            painter.setPen(penOf(ink::muted, 0.1));
            painter.drawLine(tip, {end * size.width(), 0});
            painter.setPen(penOf(ink::text, 0.22));
            painter.drawLine(tip + QPointF(-0.6, 0.6) * mm, tip + QPointF(0.6, -0.6) * mm);
        }
        drawLine(painter, {}, text, dimensionStyle, Qt::AlignHCenter);
        painter.restore();
        return true;
    };

    for (const Side& extent : extentsOf(outline))
        draw(extent, 1.9 * pitch);
    std::vector<Side> walls = sidesOf(withoutStraightCorners(outline));
    std::ranges::stable_sort(walls, std::greater(), &Side::length);
    std::erase_if(walls, [&](const Side& wall) { return draw(wall, 0.8 * pitch); });

    // A short wall, or one in a narrow bay, gets a label with a leader.
    std::vector<PlanLabel> labels;
    for (const Side& wall : walls) {
        const QString text = fixedFigure(wall.length, 2);
        const QSizeF size = labelSizeOf(text, dimensionStyle);
        const QPointF middle = lineOf(wall, 0).center();
        for (const double offset : {0.7, 1.3, -0.6 - thickness / pitch}) {
            const QRectF area(lineOf(wall, offset * pitch).center() - QPointF(size.width(), size.height()) / 2, size);
            if (placer.take(area)) {
                labels.push_back({text, area, {middle, middle}, dimensionStyle});
                break;
            }
        }
    }
    drawLabels(painter, labels);
    return walls.size() - labels.size();
}

} // namespace lampwright
