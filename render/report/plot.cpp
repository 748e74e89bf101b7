#include "render/report/plot.h"

#include "render/lights/traits.h"
#include "render/report/numbers.h"
#include "render/report/plan_marks.h"
#include "render/report/plot_layout.h"
#include "render/report/walls.h"
#include "render/scene/rounding.h"
#include "render/scene/surfaces.h"
#include "render/scene/words.h"

#include <QPageSize>

namespace lampwright {
namespace {

constexpr TextStyle rulerStyle{6, QFont::Normal, ink::muted};

/// A faint grid with the scene's own coordinates, by which the schedule's positions can be found.
void drawRulers(QPainter& painter, const PlotLayout& layout)
{
    const QRectF& frame = layout.frame;
    const PlanWindow window = layout.window();
    const double step = roundStep(15 * mm / layout.unitsPerMetre());
    for (int axis = 0; axis < 2; ++axis) {
        const double first = std::ceil(window.min[axis] / step);
        for (int i = 0; (first + i) * step <= window.max[axis]; ++i) {
            const double value = (first + i) * step;
            const QPointF at = layout.onPaper(dvec2(value));
            const QLineF line = axis == 0 ? QLineF(at.x(), frame.top(), at.x(), frame.bottom() + mm)
                                          : QLineF(frame.right(), at.y(), frame.left() - mm, at.y());
            painter.setPen(penOf({0xe9, 0xeb, 0xef}, 0.1));
            painter.drawLine(line);
            drawLine(painter, line.p2() + (axis == 0 ? QPointF(0, 1.8 * mm) : QPointF(-0.6 * mm, 0)),
                     shortFigure(value), rulerStyle, axis == 0 ? Qt::AlignHCenter : Qt::AlignRight);
        }
    }
    painter.setPen(penOf(ink::rule, 0.15));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(frame);
}

/// A plain light of the same kind that shines down, with a size in millimetres that fits the key.
Light keyExampleOf(Light light)
{
    const dvec2 size = sizeOf(light);
    light.size = traitsOf(light).isResizable() ? size * std::min(6 / size.x, 4.5 / size.y) : dvec2(0);
    light.enabled = true;
    light.color = dvec3(1);
    light.direction = {0, -1, 0};
    light.across.reset();
    return light;
}

void drawKey(Flow& flow, const PlotLayout& layout, const Scene& scene)
{
    const auto entry = [&](const QString& text, size_t count) { return drawKeyEntry(flow, text, bodyStyle, count); };
    std::map<QString, std::vector<const Light*>> kinds;
    for (const Light& light : scene.lights)
        kinds[kindName(light)].push_back(&light);
    for (const auto& [kind, lights] : kinds) {
        const Light example = keyExampleOf(*lights.front());
        Light tilted = example;
        tilted.direction = {1, -1, 0};
        QPointF at = entry(capitalised(kind), lights.size());
        if (traitsOf(example).hasCone) {
            plotSymbolOf(tilted, mm).draw(flow.painter, at + QPointF(2.6 * mm, 0));
            at.rx() -= 2.2 * mm;
        }
        plotSymbolOf(example, mm).draw(flow.painter, at);
    }
    if (const size_t off = std::ranges::count(scene.lights, false, &Light::enabled); off > 0)
        plotSymbolOf({.enabled = false}, mm).draw(flow.painter, entry("Switched off", off));
    if (std::ranges::any_of(layout.lights, [](const PlotLayout::Mark& mark) { return mark.aim.has_value(); }))
        drawAim(flow.painter, QLineF(-3.5 * mm, 0, 3.5 * mm, 0).translated(entry("Aim", 0)));
    if (!scene.meters.empty())
        drawMeterOutline(flow.painter,
                         QRectF(-3 * mm, -1.8 * mm, 6 * mm, 3.6 * mm).translated(entry("Meter", scene.meters.size())));
}

QString plotNote(const PlotLayout& layout, bool isCut, double cutHeight, bool hasStoreys)
{
    QString note = "Seen from above. X runs right and Z down the page, in metres.";
    if (isCut)
        note += QString(" Heavy lines are cut at Y = %1; %2.")
                    .arg(quantity(cutHeight, "m"),
                         hasStoreys ? "only this storey's lights are shown" : "lights are shown at any height");
    if (layout.isKeyed)
        note += " Lights carry their keys in the parts list.";
    if (layout.unnamed > 0)
        note += QString(" %1 of the lights stand too close to be named; the schedule gives their numbers and places.")
                    .arg(layout.unnamed);
    return note;
}

std::vector<QSizeF> papersFrom(const QSizeF& paper)
{
    std::vector papers{paper};
    for (const QPageSize::PageSizeId id : {QPageSize::A3, QPageSize::A2, QPageSize::A1, QPageSize::A0})
        if (const QSizeF larger = QPageSize::size(id, QPageSize::Millimeter).transposed() * mm;
            larger.width() > paper.width())
            papers.push_back(larger);
    return papers;
}

/// What one sheet shows.
struct PlotSubject {
    Scene scene;
    QString name;
    double floor = -infinity;
    double cutHeight = infinity;
};

/// With only what is on that storey. Suns shine on them all.
PlotSubject subjectOfStorey(const Scene& scene, const std::vector<Storey>& storeys, size_t place)
{
    const Storey& storey = storeys[place];
    const auto isOther = [&](const Room& room) { return std::ranges::count(storey.rooms, room.id) == 0; };
    const auto isElsewhere = [&](const dvec3& point) {
        const Room* room = roomAt(scene.rooms, point);
        return room ? isOther(*room) : storeyAtHeight(storeys, point.y) != place;
    };
    PlotSubject subject{.scene = scene, .cutHeight = cutHeightBetween(storey.floor, storey.ceiling)};
    if (storeys.size() == 1)
        return subject;
    subject.name =
        QString("Storey %1 of %2, floor at %3").arg(place + 1).arg(storeys.size()).arg(quantity(storey.floor, "m"));
    subject.floor = place > 0 ? storey.floor - floorSlack : -infinity;
    std::erase_if(subject.scene.rooms, isOther);
    std::erase_if(subject.scene.lights,
                  [&](const Light& light) { return traitsOf(light).hasPosition && isElsewhere(light.position); });
    std::erase_if(subject.scene.meters, [&](const Meter& meter) { return isElsewhere(meter.position); });
    return subject;
}

/// Rooms' walls are drawn from the rooms, so `objects` has none of their faces.
Page plotPage(const PlotSubject& subject, const PlotLayout& layout, const RayScene& objects, const dvec2& north,
              const Progress& progress)
{
    PlanWindow window = layout.window();
    window.floor = subject.floor;
    const Plan plan = planOf(objects, window, subject.cutHeight, grainAt(layout.unitsPerMetre()), progress);
    const auto draw = [subject, layout, plan, north](QPainter& painter, const QRectF& body) {
        const Scene& scene = subject.scene;
        const std::vector<WalledRoom> rooms = walledRoomsOf(scene.rooms);
        drawRulers(painter, layout);
        drawWalls(painter, layout.toPaper(), rooms);
        drawOpenings(painter, layout.toPaper(), rooms);
        drawPlan(painter, layout.toPaper(), plan);
        for (const QPolygonF& outline : layout.meters)
            drawMeterOutline(painter, outline);
        for (const PlotLayout::Mark& mark : layout.lights)
            if (mark.aim)
                drawAim(painter, *mark.aim);
        for (const bool isWide : {true, false})
            for (const PlotLayout::Mark& mark : layout.lights)
                if (mark.symbol.isWide() == isWide)
                    mark.symbol.draw(painter, mark.at);
        drawLabels(painter, layout.labels);

        Flow key{painter, body.adjusted(body.width() - plotKeyWidth, 0, 0, 0)};
        const QPageSize sheet(layout.paper.transposed() / mm, QPageSize::Millimeter);
        key.heading(QString("Scale 1:%1 on %2").arg(shortFigure(layout.scale), sheet.key()));
        key.skip(mm);
        drawScaleBar(key, layout.unitsPerMetre());
        key.paragraph(plotNote(layout, !plan.cut.empty() || !rooms.empty(), subject.cutHeight, !subject.name.isEmpty()),
                      noteStyle);
        key.skip(7 * mm);
        if (!scene.lights.empty() || !scene.meters.empty())
            key.heading("Key");
        drawKey(key, layout, scene);
        drawOpeningsKey(key, rooms, bodyStyle);
        if (!rooms.empty())
            drawNorth(painter, key.room.bottomLeft() + QPointF(6, -12) * mm, layout.toPaper(), north);
    };
    return {"Light plot", subject.name, draw, layout.paper};
}

} // namespace

size_t storeyAtHeight(const std::vector<Storey>& storeys, double height)
{
    const auto reached = std::ranges::count_if(storeys, [&](const Storey& storey) { return storey.floor <= height; });
    return reached > 0 ? reached - 1 : 0;
}

Pages plotPages(const Scene& scene, const Inventory& inventory, const ReportOptions& options, const QSizeF& paper,
                const Progress& progress)
{
    const std::shared_ptr<const RayScene> objects = RayScene::of(scene.objects);
    const std::shared_ptr<const RayScene> surfaces = RayScene::of(surfacesOf(scene));
    Scene installed = scene;
    installed.lights = inventory.lights;
    const std::vector<Storey> storeys = storeysOf(scene.rooms);
    std::vector<PlotSubject> subjects(std::max<size_t>(storeys.size(), 1));
    if (storeys.empty())
        subjects[0] = {.scene = installed, .cutHeight = usualCutHeight(*objects, installed.lights)};
    for (size_t place = 0; place < storeys.size(); ++place)
        subjects[place] = subjectOfStorey(installed, storeys, place);
    if (options.cutHeight)
        subjects[storeyAtHeight(storeys, *options.cutHeight)].cutHeight = *options.cutHeight;

    Pages pages;
    for (const PlotSubject& subject : subjects) {
        const PlotLayout layout =
            layOutPlot(subject.scene, inventory, *surfaces, subject.cutHeight < infinity, papersFrom(paper), progress);
        pages.push_back(plotPage(subject, layout, *objects, northOf(scene.lights), progress));
    }
    return pages;
}

} // namespace lampwright
