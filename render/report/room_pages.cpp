#include "render/report/room_pages.h"

#include "render/report/figure_cells.h"
#include "render/report/numbers.h"
#include "render/report/parts_pages.h"
#include "render/report/plan_marks.h"
#include "render/report/room_plan.h"
#include "render/scene/words.h"

namespace lampwright {
namespace {

constexpr double roomPanelWidth = 74 * mm;
constexpr double roomTableGap = 3 * mm;
constexpr TextStyle factStyle{7.5};

/// "612 / 500", in red where that is a miss.
Table::Cell cellWithTarget(const Figure* figure, bool isJudged)
{
    if (!figure)
        return {"–", ink::muted};
    return {printed(*figure) + (figure->target ? " / " + figure->targetText(QLocale::c()) : ""),
            isJudged && !figure->meetsTarget() ? ink::fail : QColor()};
}

/// In a word each.
QStringList missedNames(const RoomReading& reading)
{
    QStringList names;
    for (const Figure& figure : figuresOf(reading))
        if (!figure.meetsTarget())
            names << figure.kind->label;
    if (std::ranges::any_of(reading.tasks,
                            [](const AreaReading& task) { return !task.reading.meets(task.meter.target); }))
        names << "Task areas";
    return verdictOf(reading) == Verdict::Fail ? names : QStringList();
}

Table figureTableOf(const RoomReading& reading)
{
    Table table{{{"", Qt::AlignLeft}, {"Result"}, {"Target"}, {""}}};
    const std::vector<Figure> all = figuresOf(reading);
    for (const Figure& figure : all) {
        const bool isMet = figure.meetsTarget();
        const bool isMarked = figure.target && reading.settled();
        table.rows.push_back({QString(figure.kind->label),
                              {figure.kind->withUnit(printed(figure)), isMarked && !isMet ? ink::fail : QColor()},
                              {printedTarget(figure), ink::muted},
                              {!isMarked ? ""
                               : isMet   ? "met"
                                         : "missed",
                               isMet ? ink::pass : ink::fail}});
    }
    const auto addAbsent = [&](const Figure& figure, const QString& why) {
        if (!findFigure(all, *figure.kind))
            table.rows.push_back(
                {QString(figure.kind->label), {why, ink::muted}, {printedTarget(figure), ink::muted}, {}});
    };
    addAbsent({&figures::ugr, 0, reading.target.ugr}, "none in view");
    addAbsent({&figures::powerDensity, 0, reading.target.wattsPerM2}, "not known");
    if (const double mean = reading.workPlane.reading.mean; reading.watts > 0 && mean >= 1)
        table.rows.push_back({QString("Power per 100 lx"),
                              fixedFigure(100 * *reading.watts / (reading.area * mean), 2) + " W/m²",
                              {},
                              {}});
    return table;
}

Table taskTableOf(const RoomReading& reading)
{
    Table table{{{"Task area", Qt::AlignLeft},
                 {"Mean lx"},
                 {"Target"},
                 {"Min lx"},
                 {"Max lx"},
                 {"Uniformity"},
                 {"Target"},
                 {""}}};
    for (const auto& [meter, read] : reading.tasks) {
        Table::Row& row = table.rows.emplace_back(Table::Row{meter.name});
        for (const Figure& figure : figuresOf(read, meter.target)) {
            row.emplace_back(printed(figure), reading.settled() && !figure.meetsTarget() ? ink::fail : QColor());
            if (figure.kind == &figures::mean || figure.kind == &figures::uniformity)
                row.emplace_back(printedTarget(figure), ink::muted);
        }
        const bool isMet = read.meets(meter.target);
        row.emplace_back(!hasTarget(meter) || !reading.settled() ? ""
                         : isMet                                 ? "met"
                                                                 : "missed",
                         isMet ? ink::pass : ink::fail);
    }
    return table;
}

using Facts = std::vector<std::pair<QString, QString>>;

Facts factsOf(const Room& room, const RoomReading& reading)
{
    Facts facts;
    if (!room.use.isEmpty())
        facts.emplace_back("Use", capitalised(room.use));
    facts.emplace_back("Area; height", fixedFigure(reading.area, 1) + " m²; " + quantity(room.height, "m"));
    const Meter& grid = reading.workPlane.meter;
    const MeterReading& plane = reading.workPlane.reading;
    facts.emplace_back(
        "Work plane's height",
        quantity(std::ranges::find_if(plane.points, &PointReading::counts)->position.y - room.floor, "m"));
    if (grid.size)
        facts.emplace_back("Border; points",
                           quantity(borderOfGrid(room.outline, grid), "m") + "; " +
                               QString::number(std::ranges::count_if(plane.points, &PointReading::counts)));
    const Reflectances& shares = room.reflectance;
    if (room.surfaces)
        facts.emplace_back("Reflectance: ceiling, walls, floor",
                           QString("%1, %2, %3%")
                               .arg(shortFigure(100 * shares.ceiling), shortFigure(100 * shares.walls),
                                    shortFigure(100 * shares.floor)));
    else
        facts.emplace_back("Reflectances", "those of the model");
    facts.emplace_back("Maintenance factor", shortFigure(room.maintenance));
    return facts;
}

/// Right of the plan.
struct RoomPanel {
    Table::Cell verdict;
    QString misses;
    Table figures;
    Facts facts;
    QString notes;

    void draw(Flow& flow) const
    {
        flow.skip(-2 * mm);
        flow.paragraph(verdict.text, {20, QFont::DemiBold, verdict.color});
        if (!misses.isEmpty())
            flow.paragraph(misses, {7.5, QFont::Normal, ink::fail}, 4);
        flow.skip(mm);
        drawTable(flow, figures);
        flow.skip(roomTableGap);
        for (const auto& [label, value] : facts)
            flow.figure(label, value, factStyle);
        flow.skip(roomTableGap);
        flow.paragraph(notes, noteStyle);
    }
};

Pages pagesOfRoom(const Room& room, const RoomReading& reading, const WalledRoom& walls, const QString& subject,
                  const RoomPlan::Setting& setting, const QSizeF& paper, const Progress& progress)
{
    constexpr int mostNoteLines = 7;
    constexpr double leastPlanHeight = 112 * mm;
    RoomPanel panel{verdictCell(verdictOf(reading)), {}, figureTableOf(reading), factsOf(room, reading)};
    if (verdictOf(reading) == Verdict::Fail)
        panel.misses = joinedNames(missesOf(reading), ". ") + '.';
    QStringList notes = notesOf(reading);
    if (reading.workPlane.reading.isIncomplete)
        notes.prepend("Something in the project's files could change these figures: see Doubts.");

    // What does not fit beside or under the plan follows on pages of its own.
    QRectF area = bodyOf(paper).adjusted(0, 0, -roomPanelWidth - 8 * mm, 0);
    std::vector<Table> under;
    Pages pages;
    for (const Table& table : {partsListOf(setting.inventory, room), taskTableOf(reading)}) {
        const double height = heightOf(table, area.width()) + roomTableGap;
        if (table.rows.empty())
            continue;
        if (area.height() - height >= leastPlanHeight) {
            area.setHeight(area.height() - height);
            under.push_back(table);
        } else {
            append(pages, pagesOf(table, "Rooms", paper, subject));
        }
    }
    if (noteStyle.wrapped(notes.join(' '), roomPanelWidth).size() <= mostNoteLines) {
        panel.notes = notes.join(' ');
    } else {
        Table table{{{"Notes", Qt::AlignLeft}}};
        for (const QString& note : notes)
            table.rows.push_back({note});
        append(pages, pagesOf(table, "Rooms", paper, subject));
    }
    if (!pages.empty())
        panel.notes = (panel.notes + " This room goes on overleaf.").trimmed();

    const auto draw = [plan = RoomPlan(room, walls, reading, setting, area, progress), area, under,
                       panel](QPainter& painter, const QRectF& body) {
        plan.draw(painter);
        Flow tables{painter, {area.bottomLeft(), QPointF(area.right(), body.bottom())}};
        for (const Table& table : under) {
            tables.skip(roomTableGap);
            drawTable(tables, table);
        }
        Flow side{painter, body.adjusted(body.width() - roomPanelWidth, 0, 0, 0)};
        panel.draw(side);
    };
    pages.insert(pages.begin(), {"Rooms", subject, draw});
    return pages;
}

} // namespace

Table roomSummaryOf(const Scene& scene, const std::vector<RoomReading>& readings)
{
    constexpr Qt::Alignment left = Qt::AlignLeft;
    constexpr std::array kinds{&figures::mean,    &figures::uniformity,  &figures::ugr,         &figures::walls,
                               &figures::ceiling, &figures::cylindrical, &figures::powerDensity};
    Table table{.columns = {{"No."}, {"Room", left}, {"Use", left}, {"Area m²"}, {"Lights on"}},
                .notes = {{"Figures", "Each is followed by its target, if it has one: the most for UGR and power, and "
                                      "else the least. Illuminances are maintained. The page on the method says what "
                                      "was checked, and how."}}};
    for (const FigureKind* kind : kinds)
        table.columns.push_back({kind == &figures::powerDensity ? kind->unit : kind->heading()});
    table.columns.insert(table.columns.end(), {{"Verdict", left}, {"Misses", left}});

    for (size_t i = 0; i < readings.size(); ++i) {
        const RoomReading& reading = readings[i];
        Table::Row row{{QString::number(i + 1), ink::muted},
                       reading.name,
                       capitalised(scene.rooms[i].use),
                       fixedFigure(reading.area, 1),
                       QString::number(reading.lights)};
        const std::vector<Figure> all = figuresOf(reading);
        for (const FigureKind* kind : kinds)
            row.push_back(cellWithTarget(findFigure(all, *kind), reading.settled()));
        row.insert(row.end(), {verdictCell(verdictOf(reading)), {joinedNames(missedNames(reading)), ink::fail}});
        table.rows.push_back(std::move(row));
    }
    if (std::ranges::any_of(readings, [](const RoomReading& reading) { return !reading.tasks.empty(); }))
        table.notes.push_back({"Task areas", "Where a room has them, the mean and uniformity here are those of their "
                                             "background. The room's page gives their own."});
    return table;
}

Pages roomPages(const Scene& scene, const Inventory& inventory, const std::vector<RoomReading>& readings,
                const QSizeF& paper, const Progress& progress)
{
    double least = infinity;
    double most = 0;
    for (const RoomReading& reading : readings) {
        // A dark room would stretch the scale for all the others.
        if (const MeterReading& plane = reading.workPlane.reading; plane.mean >= 1) {
            least = std::min(least, std::max(plane.min, plane.mean / 10));
            most = std::max(most, plane.max);
        }
    }
    const std::shared_ptr<const RayScene> objects = RayScene::of(scene.objects);
    const RoomPlan::Setting setting{inventory, *objects, commonBands(least, most), northOf(scene.lights)};
    const std::vector<WalledRoom> walls = walledRoomsOf(scene.rooms);
    Pages pages;
    for (size_t i = 0; i < readings.size(); ++i) {
        const Progress stage = progress.stage(static_cast<double>(i) / static_cast<double>(readings.size()), 1);
        stage.report(0);
        append(pages,
               pagesOfRoom(scene.rooms[i], readings[i], walls[i],
                           QString::number(i + 1) + "  ·  " + isolated(readings[i].name), setting, paper, stage));
    }
    return pages;
}

} // namespace lampwright
