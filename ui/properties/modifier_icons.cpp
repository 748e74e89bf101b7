#include "ui/properties/modifier_icons.h"

#include "ui/theme.h"

#include <QPainter>

namespace lampwright {
namespace {

/// `draw` has the square from -1 to 1, a pen for outlines and a brush for what glows.
template <typename Draw>
QIcon drawnIcon(const Draw& draw)
{
    constexpr int side = 56;
    QPixmap picture(side, side);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(side / 2.0, side / 2.0);
    painter.scale(side / 2.0 - 1, side / 2.0 - 1);
    painter.setPen(QPen(theme::mutedText, 0.08, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(theme::text);
    draw(painter);
    painter.end();
    return picture;
}

QPolygonF regularPolygon(int corners, double radius, const QPointF& centre = {})
{
    QPolygonF polygon;
    for (int i = 0; i < corners; ++i)
        polygon << centre +
                       radius * QPointF(std::sin(pi * (2 * i + 1) / corners), std::cos(pi * (2 * i + 1) / corners));
    return polygon;
}

void drawHardModifier(QPainter& painter, double cone)
{
    const double mouth = cone / 80;
    const double far = std::min(mouth + std::tan(glm::radians(cone)), 0.95);
    painter.setPen(Qt::NoPen);
    painter.setOpacity(0.6);
    painter.setBrush(theme::accent);
    painter.drawPolygon(QPolygonF{{0, -mouth}, {1, -far}, {1, far}, {0, mouth}});
    painter.setOpacity(1);
    painter.setBrush(theme::text);
    painter.drawPolygon(
        QPolygonF{{-0.95, -0.27}, {-0.55, -0.27}, {0, -mouth}, {0, mouth}, {-0.55, 0.27}, {-0.95, 0.27}});
}

} // namespace

QIcon modifierIcon(const Modifier& modifier)
{
    return drawnIcon([&](QPainter& painter) {
        // Small ones are drawn larger than to scale, or they would be specks.
        const dvec2 half = modifier.size / std::sqrt(1.8 * std::max(modifier.size.x, modifier.size.y));
        if (modifier.cone > 0) {
            drawHardModifier(painter, modifier.cone);
        } else if (modifier.face == FacePattern::Octagon) {
            painter.drawPolygon(regularPolygon(8, 1.1 * half.x));
        } else if (modifier.shape == AreaShape::Disc) {
            painter.drawEllipse(QPointF(), 1.15 * half.x, 1.15 * half.x);
            painter.setBrush(theme::control);
            painter.drawEllipse(QPointF(), 0.35 * half.x, 0.35 * half.x);
        } else if (modifier.shape == AreaShape::Tube) {
            painter.setPen(QPen(theme::text, 0.18, Qt::SolidLine, Qt::RoundCap));
            painter.drawLine(QPointF(-half.x, half.x), QPointF(half.x, -half.x));
        } else {
            painter.drawRect(QRectF(-half.x, -half.y, 2 * half.x, 2 * half.y));
        }
    });
}

QIcon gridIcon()
{
    return drawnIcon([](QPainter& painter) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(theme::text, 0.08));
        for (const QPointF& centre : regularPolygon(6, 0.59))
            painter.drawPolygon(regularPolygon(6, 0.34, centre.transposed()));
    });
}

QIcon barnDoorsIcon()
{
    return drawnIcon([](QPainter& painter) {
        painter.setPen(Qt::NoPen);
        for (int door = 0; door < 4; ++door) {
            painter.drawPolygon(QPolygonF{{0.46, -0.36}, {0.95, -0.55}, {0.95, 0.55}, {0.46, 0.36}});
            painter.rotate(90);
        }
        painter.setBrush(theme::accent);
        painter.drawEllipse(QPointF(), 0.3, 0.3);
    });
}

QIcon swatchIcon(const QColor& color)
{
    return drawnIcon([&](QPainter& painter) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawRoundedRect(QRectF(-0.85, -0.85, 1.7, 1.7), 0.3, 0.3);
    });
}

} // namespace lampwright
