#include "ui/viewport/overlay/axis_indicator.h"

#include "ui/theme.h"

namespace lampwright {
namespace {

constexpr double axisTipRadius = 7.5;

struct AxisTip {
    int axis;
    dvec3 way;
    dvec2 pixel;
};

dvec2 indicatorCentre(const Projection& projection)
{
    return {46, projection.size.y - 46};
}

/// The furthest first.
std::vector<AxisTip> axisTips(const Projection& projection)
{
    std::vector<AxisTip> tips;
    for (int axis = 0; axis < 3; ++axis) {
        for (const dvec3& way : {-axisVector(axis), axisVector(axis)}) {
            const dvec2 offset(dot(way, projection.aim.across), -dot(way, projection.aim.up));
            tips.push_back({axis, way, indicatorCentre(projection) + 27.0 * offset});
        }
    }
    std::ranges::sort(tips, {}, [&](const AxisTip& tip) { return -dot(tip.way, projection.aim.direction); });
    return tips;
}

} // namespace

QColor axisColor(int axis)
{
    return std::array{theme::axisX, theme::axisY, theme::axisZ}[axis];
}

QString axisName(int axis)
{
    return QChar('X' + axis);
}

dvec3 axisVector(int axis)
{
    return dmat3(1)[axis];
}

std::optional<dvec3> indicatorAxisAt(const Projection& projection, const dvec2& pixel)
{
    std::optional<dvec3> way;
    for (const AxisTip& tip : axisTips(projection))
        if (distance(tip.pixel, pixel) <= axisTipRadius + 1)
            way = tip.way;
    return way;
}

void drawAxisIndicator(Overlay& overlay, const std::optional<dvec3>& hovered)
{
    const Projection& projection = overlay.projection();
    for (const AxisTip& tip : axisTips(projection)) {
        const QColor color = tip.way == hovered ? theme::text : axisColor(tip.axis);
        if (tip.way[tip.axis] < 0) {
            overlay.disc(tip.pixel, 4.5, faded(color, tip.way == hovered ? 1 : 0.55), false);
            continue;
        }
        overlay.stroke(std::vector{indicatorCentre(projection), tip.pixel}, {color, 1.5});
        overlay.disc(tip.pixel, axisTipRadius, color);
        if (dot(tip.way, projection.aim.direction) < 0.97)
            overlay.label(tip.pixel, axisName(tip.axis), theme::well, Qt::AlignCenter, false);
    }
}

} // namespace lampwright
