#include "ui/plans/underlay_overlay.h"

#include "render/scene/drawing.h"
#include "ui/theme.h"

namespace lampwright {
namespace {

constexpr QColor planInk{0x6c, 0x9c, 0xd8};
constexpr size_t mostPlanLines = 8000;
constexpr int mostPlanLabels = 100;

/// A drawing as one camera sees it.
class SheetView {
public:
    SheetView(const Projection& projection, const Underlay& underlay)
        : m_projection(projection), m_underlay(underlay), m_frame(underlay)
    {
    }

    dvec3 place(const dvec2& own) const { return atHeight(m_frame.toPlan(own), m_underlay.position.y); }

    /// How many pixels one of the drawing's units takes within that circle, at most; 0 if it is out of view.
    double pixelsPerUnit(const dvec2& centre, double radius) const
    {
        const dvec3 offset = place(centre) - m_projection.eye;
        const double reach = radius * m_underlay.scale;
        const double depth = dot(offset, m_projection.aim.direction);
        const dvec2 aside = abs(dvec2(dot(offset, m_projection.aim.across), dot(offset, m_projection.aim.up))) - reach;
        const dvec2 extent = m_projection.halfExtent * (m_projection.orthographic ? 1 : depth + reach);
        if (aside.x > extent.x || aside.y > extent.y)
            return 0;
        return m_underlay.scale / m_projection.pixelSize(std::max(depth - reach, 1e-3));
    }

private:
    const Projection& m_projection;
    const Underlay& m_underlay;
    UnderlayFrame m_frame;
};

void drawPlanStrokes(Overlay& overlay, const SheetView& view, const Drawing& drawing)
{
    size_t lines = 0;
    Path path;
    for (const Drawing::Stroke& stroke : drawing.strokes) {
        const double pixels = view.pixelsPerUnit(stroke.centre, stroke.radius);
        if (pixels * stroke.radius < 0.75)
            continue;
        path.clear();
        const dvec2* last = nullptr;
        for (const dvec2& point : stroke.points) {
            if (last && &point != &stroke.points.back() && pixels * distance(point, *last) < 3)
                continue;
            last = &point;
            path.push_back(view.place(point));
            if (path.size() > mostPlanLines)
                break;
        }
        overlay.stroke(path, {faded(planInk, stroke.role == LineRole::Other ? 0.35 : 0.8), 1, false});
        lines += path.size() - 1;
        if (lines > mostPlanLines)
            return;
    }
}

void drawPlanLabels(Overlay& overlay, const SheetView& view, const Drawing& drawing, const std::vector<Room>& rooms)
{
    constexpr double leastHeight = 7; // Pixels. Any smaller, and they would run into each other.
    int count = 0;
    for (const Drawing::Label& label : drawing.labels) {
        if (view.pixelsPerUnit(label.position, 0) * label.height < leastHeight)
            continue;
        if (++count > mostPlanLabels)
            return;
        const dvec3 place = view.place(label.position);
        if (const std::optional<dvec2> pixel = overlay.projection().pixelOf(place); pixel && !roomAt(rooms, place))
            overlay.label(*pixel, label.text.section('\n', 0, 0).left(24), planInk, Qt::AlignCenter, false);
    }
}

} // namespace

void drawUnderlay(Overlay& overlay, const Underlay& underlay, const std::vector<Room>& rooms, bool isSelected)
{
    const std::array<dvec3, 4> corners = cornersOf(underlay);
    if (isSelected)
        overlay.stroke(Path{corners[0], corners[1], corners[2], corners[3], corners[0]}, {theme::accent, 1});
    const std::optional<dvec4>& cut = overlay.projection().cut;
    const auto isCutAway = [&](const dvec3& corner) { return cut && dot(*cut, dvec4(corner, 1)) < 0; };
    if (!underlay.enabled || std::ranges::all_of(corners, isCutAway))
        return;
    if (underlay.file.image)
        overlay.print(*underlay.file.image, corners, faded(planInk, 0.75));
    if (underlay.file.drawing) {
        const SheetView view(overlay.projection(), underlay);
        drawPlanStrokes(overlay, view, *underlay.file.drawing);
        drawPlanLabels(overlay, view, *underlay.file.drawing, rooms);
    }
}

} // namespace lampwright
