#include "render/report/plot.h"

#include "render/lights/traits.h"
#include "render/report/numbers.h"
#include "render/report/plot_layout.h"
#include "render/scene/rounding.h"
#include "render/scene/surfaces.h"
#include "render/scene/words.h"

#include <QPageSize>

namespace lampwright {
namespace {

constexpr QColor seenInk(0x7c, 0x82, 0x8d);
constexpr TextStyle rulerStyle{6, QFont::Normal, ink::muted};

void drawPlanLines(QPainter& painter, const PlotLayout& layout, std::span<const PlanLine> lines, const QPen& pen)
{
    constexpr size_t linesInPath = 2000; // XML readers limit the length of an attribute.
    for (size_t first = 0; first < lines.size(); first += linesInPath) {
        QPainterPath path;
        for (const auto& [from, to] : lines.subspan(first, std::min(linesInPath, lines.size() - first))) {
            path.moveTo(layout.onPaper(from));
            path.lineTo(layout.onPaper(to));
        }
        painter.strokePath(path, pen);
    }
}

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

void drawMeterOutline(QPainter& painter, const QPolygonF& outline)
{
    painter.setBrush(Qt::NoBrush);
    if (outline.size() > 1) {
        painter.setPen(penOf(ink::meter, 0.22, Qt::DashLine));
        painter.drawPolygon(outline);
    } else {
        painter.setPen(penOf(ink::meter, 0.22));
        painter.drawPolygon(QPolygonF({{-mm, 0}, {0, -mm}, {mm, 0}, {0, mm}}).translated(outline[0]));
    }
}

void drawLabels(QPainter& painter, const std::vector<PlotLayout::Label>& labels)
{
    const auto nearest = [](const QRectF& area, const QPointF& to) {
        return QPointF(std::clamp(to.x(), area.left(), area.right()), std::clamp(to.y(), area.top(), area.bottom()));
    };
    for (const PlotLayout::Label& label : labels) {
        const QPointF start = nearest(label.area, label.symbol.center());
        if (const QLineF leader(start, nearest(label.symbol, start)); leader.length() > 1.5 * mm) {
            painter.setPen(penOf(label.color, 0.1));
            painter.drawLine(leader);
        }
    }
    for (const PlotLayout::Label& label : labels) {
        painter.fillRect(label.area, QColor(255, 255, 255, 215));
        drawLine(painter, label.area.center(), label.text, {.points = plotLabelStyle.points, .color = label.color},
                 Qt::AlignHCenter);
    }
}

void drawScaleBar(Flow& flow, const PlotLayout& layout)
{
    const double piece = roundStep(4 * mm / layout.unitsPerMetre());
    const double width = piece * layout.unitsPerMetre();
    const int pieces = width > 5 * mm ? 4 : 8;
    for (int i = 0; i <= pieces; ++i) {
        const QPointF corner = flow.room.topLeft() + QPointF(i * width, 0);
        flow.painter.setPen(penOf(ink::text, 0.15));
        flow.painter.setBrush(i % 2 == 0 ? ink::text : ink::white);
        if (i < pieces)
            flow.painter.drawRect(QRectF(corner, QSizeF(width, 1.4 * mm)));
        if (i % (pieces / 2) == 0)
            drawLine(flow.painter, corner + QPointF(0, 3.8 * mm),
                     i == pieces ? quantity(i * piece, "m") : shortFigure(i * piece), noteStyle,
                     i == 0 ? Qt::AlignLeft : Qt::AlignHCenter);
    }
    flow.skip(8 * mm);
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
    // Returns where the entry's symbol goes.
    const auto entry = [&](const QString& text, size_t count) {
        const QPointF at = flow.room.topLeft() + QPointF(4 * mm, 3.5 * mm);
        drawLine(flow.painter, at + QPointF(7 * mm, 0), text, bodyStyle);
        if (count > 0)
            drawLine(flow.painter, {flow.room.right(), at.y()}, QString::number(count), strongStyle, Qt::AlignRight);
        flow.skip(7.5 * mm);
        return at;
    };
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

QString plotNote(const PlotLayout& layout, const Plan& plan, double cutHeight)
{
    QString note = "Seen from above. X runs right and Z down the page, in metres.";
    if (!plan.cut.empty())
        note +=
            QString(" Heavy lines are cut at Y = %1; lights are shown at any height.").arg(quantity(cutHeight, "m"));
    if (layout.unnamed > 0)
        note += QString(" %1 of the lights stand too close to be named; the schedule gives their numbers and places.")
                    .arg(layout.unnamed);
    return note;
}

} // namespace

Page plotPage(const Scene& scene, const ReportOptions& options, const QSizeF& paper, const Progress& progress)
{
    std::vector papers{paper};
    for (const QPageSize::PageSizeId id : {QPageSize::A3, QPageSize::A2, QPageSize::A1, QPageSize::A0})
        if (const QSizeF larger = QPageSize::size(id, QPageSize::Millimeter).transposed() * mm;
            larger.width() > paper.width())
            papers.push_back(larger);

    const std::shared_ptr<const RayScene> geometry = RayScene::of(surfacesOf(scene));
    const double cutHeight = options.cutHeight.value_or(usualCutHeight(*geometry, scene.lights));
    const PlotLayout layout = layOutPlot(scene, *geometry, cutHeight < infinity, papers, progress);
    const Plan plan = planOf(*geometry, layout.window(), cutHeight, 0.12 * mm / layout.unitsPerMetre(), progress);

    const auto draw = [scene, layout, plan, cutHeight](QPainter& painter, const QRectF& body) {
        drawRulers(painter, layout);
        drawPlanLines(painter, layout, plan.seen, penOf(seenInk, 0.15));
        drawPlanLines(painter, layout, plan.cut, penOf({0x44, 0x48, 0x52}, 0.45));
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
        drawScaleBar(key, layout);
        key.paragraph(plotNote(layout, plan, cutHeight), noteStyle);
        key.skip(7 * mm);
        if (!scene.lights.empty() || !scene.meters.empty())
            key.heading("Key");
        drawKey(key, layout, scene);
    };
    return {"Light plot", {}, draw, layout.paper};
}

} // namespace lampwright
