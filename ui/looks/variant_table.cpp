#include "ui/looks/variant_table.h"

#include "render/scene/words.h"
#include "render/trace/reading_text.h"
#include "ui/theme.h"

#include <QHeaderView>
#include <QTextDocument>

namespace lampwright {
namespace {

constexpr int targetColumn = 1;
constexpr int firstDesignColumn = 2;

constexpr FigureKind installedCount{"", "Luminaires", "", "", 0};
constexpr FigureKind litCount{"", "Luminaires on", "", "", 0};
constexpr FigureKind totalWatts{"", "Power", "", "W", 0};

using ComparedKinds = std::vector<const FigureKind*>;

const ComparedKinds& installedKinds()
{
    static const ComparedKinds kinds{&installedCount, &totalWatts, &figures::powerDensity};
    return kinds;
}

const ComparedKinds& comparedRoomKinds()
{
    static const ComparedKinds kinds{&figures::mean,    &figures::uniformity,  &figures::walls,
                                     &figures::ceiling, &figures::cylindrical, &figures::ugr,
                                     &litCount,         &totalWatts,           &figures::powerDensity};
    return kinds;
}

ComparedKinds comparedKindsOf(const Meter& meter)
{
    ComparedKinds kinds{&figures::mean, &figures::min, &figures::uniformity};
    if (meter.kind == MeterKind::Glare)
        kinds.push_back(&figures::ugr);
    return kinds;
}

void alignFigures(QTreeWidgetItem& row, int columns)
{
    for (int column = targetColumn; column < columns; ++column)
        row.setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
}

void addComparedSection(QTreeWidget& table, const QString& title, const ComparedKinds& kinds)
{
    auto* section = new QTreeWidgetItem({title});
    QFont bold = table.font();
    bold.setWeight(QFont::DemiBold);
    for (int column = 0; column < table.columnCount(); ++column)
        section->setFont(column, bold);
    alignFigures(*section, table.columnCount());
    for (const FigureKind* kind : kinds) {
        auto* row = new QTreeWidgetItem(section, {kind->heading()});
        row->setForeground(targetColumn, theme::mutedText);
        alignFigures(*row, table.columnCount());
    }
    table.addTopLevelItem(section);
}

void showCompared(QTreeWidgetItem& section, int column, const ComparedKinds& kinds, const std::vector<Figure>& known)
{
    for (int place = 0; place < std::ssize(kinds); ++place) {
        QTreeWidgetItem& row = *section.child(place);
        const auto figure = std::ranges::find(known, kinds[place], &Figure::kind);
        row.setText(column, figure == known.end() ? "–" : figure->text());
        if (figure == known.end() || !figure->target)
            continue;
        row.setText(targetColumn,
                    (figure->kind->goal == FigureKind::Goal::AtLeast ? "≥ " : "≤ ") + figure->targetText());
        if (!figure->meetsTarget())
            row.setForeground(column, theme::warning);
    }
}

void showComparedVerdict(QTreeWidgetItem& section, int column, Verdict verdict, bool isSettled)
{
    const Verdict shown = verdict == Verdict::NoTarget && !isSettled ? Verdict::Unsettled : verdict;
    section.setText(column, shown == Verdict::NoTarget ? QString() : capitalised(verdictKey(shown)));
    section.setForeground(column, shown == Verdict::Pass ? theme::good : theme::warning);
}

} // namespace

VariantTable::VariantTable(const Scene& scene, const std::vector<Item>& designs) : m_meters(scene.meters)
{
    setObjectName("variantTable");
    setAccessibleName("Figures of each design");
    setSelectionMode(NoSelection);
    QStringList titles{"", "Target"};
    for (const Item& design : designs)
        titles << design.name;
    setHeaderLabels(titles);
    alignFigures(*headerItem(), columnCount());
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    setColumnWidth(0, 190);
    setColumnWidth(targetColumn, 64);
    for (int column = firstDesignColumn; column < columnCount(); ++column)
        setColumnWidth(column, std::clamp(header()->sectionSizeHint(column), 116, 240));

    addComparedSection(*this, "Installed", installedKinds());
    for (const Room& room : scene.rooms)
        addComparedSection(*this, room.name, comparedRoomKinds());
    for (const Meter& meter : scene.meters)
        addComparedSection(*this, meter.name, comparedKindsOf(meter));
    // Among many rooms, the verdicts are what one looks down first.
    constexpr int mostOpen = 5;
    for (int section = 0; section < (topLevelItemCount() > mostOpen ? 1 : topLevelItemCount()); ++section)
        topLevelItem(section)->setExpanded(true);
}

void VariantTable::setButton(int design, QWidget* button)
{
    setItemWidget(topLevelItem(0), firstDesignColumn + design, button);
}

void VariantTable::showReading(int design, const VariantReading& reading)
{
    const int column = firstDesignColumn + design;
    std::vector<Figure> installed{{&installedCount, static_cast<double>(reading.luminaires)}};
    if (reading.watts)
        installed.push_back({&totalWatts, *reading.watts});
    if (reading.wattsPerM2)
        installed.push_back({&figures::powerDensity, *reading.wattsPerM2});
    int next = 0;
    showCompared(*topLevelItem(next++), column, installedKinds(), installed);

    for (const RoomReading& room : reading.rooms) {
        QTreeWidgetItem& section = *topLevelItem(next++);
        std::vector<Figure> known = figuresOf(room);
        known.push_back({&litCount, static_cast<double>(room.lights)});
        if (room.watts)
            known.push_back({&totalWatts, *room.watts});
        showCompared(section, column, comparedRoomKinds(), known);
        showComparedVerdict(section, column, verdictOf(room), room.settled());
        if (const QStringList remarks = missesOf(room) + notesOf(room); !remarks.isEmpty())
            section.setToolTip(column, Qt::convertFromPlainText(remarks.join('\n'), Qt::WhiteSpaceNormal));
    }
    for (size_t i = 0; i < reading.meters.size(); ++i) {
        QTreeWidgetItem& section = *topLevelItem(next++);
        const Meter& meter = m_meters[i];
        showCompared(section, column, comparedKindsOf(meter), figuresOf(reading.meters[i], meter.target));
        showComparedVerdict(section, column, verdictOf(meter, reading.meters[i]), reading.meters[i].settled());
    }
}

QSize VariantTable::sizeHint() const
{
    return {std::min(header()->length() + 16, 1100), std::min(viewportSizeHint().height() + 8, 600)};
}

} // namespace lampwright
