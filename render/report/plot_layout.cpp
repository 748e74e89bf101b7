#include "render/report/plot_layout.h"

#include "render/lights/outline.h"
#include "render/lights/traits.h"
#include "render/report/plan_marks.h"

namespace lampwright {
namespace {

constexpr double frameInset = 9 * mm; // Room for the outermost symbols and their names.
constexpr size_t mostFullAims = 48;   // More lines than this would bury the plan, so they become short arrows.
constexpr size_t mostNamesInRooms = 200;

/// The lights and meters, with the geometry round them. A wide ground or backdrop is cropped, but not a room.
Box plottedExtent(const Scene& scene, const RayScene& geometry, bool isIndoors)
{
    Box rig;
    for (const Light& light : scene.lights)
        rig.include(boundsOf(emitterOf(light)));
    for (const Meter& meter : scene.meters)
        for (const QPointF& corner :
             rectangleInPlan(aimOf(meter.direction, meter.across), meter.size.value_or(dvec2(0))))
            rig.include(meter.position + dvec3(corner.x(), 0, corner.y()));
    for (const Room& room : scene.rooms)
        for (const dvec2& corner : widened(room.outline, room.thickness))
            rig.include(atHeight(corner, room.floor));
    if (rig.isEmpty())
        return geometry.bounds();

    const double reach = std::max(length(onPlan(rig.size())), 2.0);
    const double surround = isIndoors ? std::max(1.5 * reach, 10.0) : reach / 2;
    Box extent = rig;
    for (const Part& part : geometry.parts()) {
        const Box bounds = part.bounds();
        const bool isWall = isIndoors && bounds.size().y > 1;
        const Box near{max(bounds.min, rig.min - dvec3(surround, infinity, surround)),
                       min(bounds.max, rig.max + dvec3(surround, infinity, surround))};
        if ((isWall || length(onPlan(bounds.size())) < 3 * reach) && all(lessThanEqual(near.min, near.max)))
            extent.include(near);
    }
    return extent;
}

/// A sun stands at the frame's edge, on the side that it shines from.
QPointF placeOfSun(const QRectF& frame, const dvec2& level)
{
    const dvec2 room = dvec2(frame.width(), frame.height()) / 2.0 - frameInset;
    if (length(level) < 0.01)
        return frame.center() - pointOf(room);
    const dvec2 stretch = abs(level) / room;
    return frame.center() - pointOf(level / std::max(stretch.x, stretch.y));
}

/// To where the light's axis lands, or else a short arrow.
std::optional<QLineF> aimLineOf(const Light& light, const PlotLayout::Mark& mark, const PlotLayout& layout,
                                const RayScene& geometry, bool isFull)
{
    const dvec3 direction = normalize(directionOf(light));
    const dvec2 level = onPlan(direction);
    if (traitsOf(light).shinesAllRound || length(level) < 0.01)
        return {};
    const QLineF arrow(mark.at, mark.at + pointOf(normalize(level) * (isFull ? 12.0 : 6.0) * mm));
    if (!isFull || !traitsOf(light).hasPosition)
        return arrow;
    const Segment axis{
        .origin = vec3(light.position - geometry.origin()), .direction = vec3(direction), .start = 0.05F};
    const Hit hit = geometry.intersect(axis, Sight::Light);
    if (!hit)
        return arrow;
    const PlanLine line{onPlan(light.position), onPlan(light.position + double{hit.distance} * direction)};
    const double inside = layout.window().clip(line).value_or(dvec2(0)).y;
    const QLineF full(mark.at, layout.onPaper(mix(line.from, line.to, inside)));
    return full.length() > 4 * mm ? full : QLineF::fromPolar(4 * mm, arrow.angle()).translated(mark.at);
}

void placeMarks(PlotLayout& layout, const Scene& scene, const RayScene& geometry)
{
    const auto isTilted = [](const Light& light) {
        return !traitsOf(light).shinesAllRound && onPlan(light.direction) != dvec2(0);
    };
    const bool hasFullAims = static_cast<size_t>(std::ranges::count_if(scene.lights, isTilted)) <= mostFullAims;
    for (const Light& light : scene.lights) {
        PlotLayout::Mark mark{!traitsOf(light).hasPosition
                                  ? placeOfSun(layout.frame, onPlan(normalize(directionOf(light))))
                                  : layout.onPaper(onPlan(light.position)),
                              plotSymbolOf(light, layout.unitsPerMetre())};
        mark.aim = aimLineOf(light, mark, layout, geometry, hasFullAims);
        layout.lights.push_back(std::move(mark));
    }
    for (const Meter& meter : scene.meters) {
        const QPolygonF outline =
            meter.size ? rectangleInPlan(aimOf(meter.direction, meter.across), *meter.size * layout.unitsPerMetre())
                       : QPolygonF(1);
        layout.meters.push_back(outline.translated(layout.onPaper(onPlan(meter.position))));
    }
}

void placeLabels(PlotLayout& layout, const Scene& scene, const Inventory& inventory)
{
    LabelPlacer placer(layout.frame);
    std::vector<QRectF> symbols;
    for (const PlotLayout::Mark& mark : layout.lights) {
        // A wide panel has its name on it.
        symbols.push_back(mark.symbol.isWide() ? QRectF(mark.at, mark.at) : mark.symbol.bounds().translated(mark.at));
        placer.mark(symbols.back());
        // The start of an aim stays in sight, since it tells which way the light points.
        for (int step = 1; mark.aim && step <= 6 && step * mm <= mark.aim->length() + 1; ++step)
            placer.mark({mark.aim->pointAt(step * mm / mark.aim->length()) - QPointF(2, 2), QSizeF(4, 4)});
    }
    constexpr TextStyle lightStyle{6.5};
    constexpr TextStyle meterStyle{6.5, QFont::Normal, ink::meter};
    constexpr TextStyle roomStyle{8, QFont::DemiBold, ink::accent};
    const auto add = [&](const QString& name, const QRectF& symbol, double reach, const TextStyle& style) {
        const QString text = style.elided(name, 60 * mm);
        const std::optional<QRectF> area = placer.place(symbol, labelSizeOf(text, style), reach);
        if (area)
            layout.labels.push_back({text, *area, symbol, style});
        return area.has_value();
    };
    for (const Room& room : scene.rooms) {
        const QPointF heart = layout.onPaper(heartOf(room.outline));
        if (add(room.name, {heart, heart}, 12 * mm, roomStyle))
            layout.labels.back().symbol = layout.labels.back().area;
        else
            ++layout.unnamedRooms;
    }

    // Every name that can stand right beside its light gets that place before any is led further off.
    std::vector<size_t> waiting(symbols.size());
    std::ranges::generate(waiting, [next = size_t{0}]() mutable { return next++; });
    const auto nameOf = [&](const Light& light) {
        const LuminaireType* type = layout.isKeyed ? inventory.typeOf(light.id) : nullptr;
        return type ? type->key : light.name;
    };
    for (const double reach : {0.0, 9 * mm})
        std::erase_if(waiting, [&](size_t i) { return add(nameOf(scene.lights[i]), symbols[i], reach, lightStyle); });
    layout.unnamed = waiting.size();
    for (const size_t i : waiting)
        add(QString("No. %1").arg(inventory.entries.at(scene.lights[i].id).number), symbols[i], 9 * mm, lightStyle);

    for (size_t i = 0; i < layout.meters.size(); ++i) {
        const QRectF bounds = layout.meters[i].boundingRect();
        const double width = meterStyle.widthOf(scene.meters[i].name) + mm;
        const QPointF foot(bounds.center().x(), bounds.bottom() - 5.5 * mm);
        const bool hasRoomWithin = bounds.width() > width + 2 * mm && bounds.height() > 6 * mm;
        if (!hasRoomWithin || !add(scene.meters[i].name, {foot, foot}, 0, meterStyle))
            add(scene.meters[i].name, bounds.isNull() ? bounds.adjusted(-mm, -mm, mm, mm) : bounds, 12 * mm,
                meterStyle);
    }
}

} // namespace

QTransform PlotLayout::toPaper() const
{
    const QPointF origin = onPaper(dvec2(0));
    return {unitsPerMetre(), 0, 0, unitsPerMetre(), origin.x(), origin.y()};
}

PlanWindow PlotLayout::window() const
{
    const dvec2 half = dvec2(frame.width(), frame.height()) / (2 * unitsPerMetre());
    return {centre - half, centre + half};
}

PlotLayout layOutPlot(const Scene& scene, const Inventory& inventory, const RayScene& geometry, bool isIndoors,
                      const std::vector<QSizeF>& papers, const Progress& progress)
{
    const Box extent = plottedExtent(scene, geometry, isIndoors);
    const dvec2 size = extent.size().x + extent.size().z > 0 ? onPlan(extent.size()) : dvec2(4);
    const auto lacking = [](const PlotLayout& layout) { return layout.unnamed + layout.unnamedRooms; };
    std::optional<PlotLayout> best;
    for (const QSizeF& paper : papers) {
        progress.report(0);
        constexpr double rulerRoom = 6 * mm;
        PlotLayout layout{.paper = paper,
                          .frame = bodyOf(paper).adjusted(rulerRoom, 0, -plotKeyWidth - 8 * mm, -rulerRoom),
                          .centre = onPlan(extent.centre()),
                          .isKeyed = !scene.rooms.empty() && scene.lights.size() > mostNamesInRooms};
        const dvec2 least = size * (1000 * mm) / (dvec2(layout.frame.width(), layout.frame.height()) - 2 * frameInset);
        layout.scale = usualScale(std::max(least.x, least.y));
        placeMarks(layout, scene, geometry);
        placeLabels(layout, scene, inventory);
        if (!best || lacking(layout) < lacking(*best))
            best = std::move(layout);
        if (lacking(*best) == 0)
            break;
    }
    return *std::move(best);
}

} // namespace lampwright
