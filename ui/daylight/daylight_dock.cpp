#include "ui/daylight/daylight_dock.h"

#include "render/design/daylight/daylight_text.h"
#include "render/scene/words.h"
#include "ui/daylight/daylight_overlay.h"
#include "ui/daylight/live_study.h"
#include "ui/daylight/year_chart.h"
#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/plan.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QBoxLayout>
#include <QScrollArea>

namespace lampwright {
namespace {

FigureTable::Row daylightListRow(const AreaDaylight& area, bool isCurrent)
{
    FigureTable::Row row{{area.name}, {}, !isCurrent};
    for (const FigureKind* kind : {&figures::daylightFactor, &figures::sda, &figures::ase}) {
        const DaylightFigure* figure = area.find(*kind);
        row.cells << (figure ? DaylightFigure{*figure, kind, figure->isSettled && isCurrent}.text() : QString());
    }
    return row;
}

std::vector<FigureTable::Row> daylightDetailRows(const AreaDaylight& area, const LampEnergy* energy, bool isCurrent)
{
    std::vector<FigureTable::Row> rows;
    const auto add = [&](const QString& name, const QString& text, bool isSettled) {
        rows.push_back({{name, (isSettled && isCurrent ? "" : "≈ ") + text}, {}, !isCurrent});
    };
    for (const DaylightFigure& figure : area.figures)
        add(capitalised(figure.kind->name).replace("SDA", "sDA"),
            QLocale().toString(figure.value, 'f', *figure.kind->decimals) + " %", figure.isSettled);
    if (area.hasYear())
        add("EN 17037 level", nameOf(area.level), area.isLevelSettled);
    if (energy)
        add("Lamps needed", QString("%L1 h").arg(energy->lampHours), energy->isSettled);
    if (energy && energy->kwh) {
        const auto kwhText = [&](double kwh) {
            return QString("%L1 kWh").arg(kwh, 0, 'f', energy->kwh->asSet < 100 ? 1 : 0);
        };
        add("Lamps as set", kwhText(energy->kwh->asSet), true);
        add("At target, undimmed", kwhText(energy->kwh->undimmed), energy->isSettled);
        add("Dimmed by daylight", kwhText(energy->kwh->dimmed), energy->isSettled);
    }
    return rows;
}

class DaylightPanel : public QWidget {
public:
    explicit DaylightPanel(Workbench& workbench);

    QSize sizeHint() const override { return {280, 400}; }
    /// A dock behind another tab is shown, but not in front.
    void setInFront(bool isInFront);

private:
    void layOut(QAction* weather);
    void followSelection();
    void refresh();
    void refreshMaps(bool hasYear);
    void refreshDetails(const DaylightStudy& study, const AreaDaylight& area);
    QString stateText() const;
    const DaylightMap* shownMap() const;

    Document& m_document;
    Viewport& m_viewport;
    LiveStudy* m_live = new LiveStudy(m_document, this);
    Id m_focus = 0;
    bool m_isInFront = false;
    QLabel* m_state = wrappedNote("daylight.state", "muted");
    QLabel* m_title = wrappedNote("daylight.title", "heading");
    QLabel* m_notes = wrappedNote("daylight.notes", "muted");
    FigureTable* m_list =
        new FigureTable("daylight.list", {{"Room or meter"}, {"DF %", 50}, {"sDA %", 52}, {"ASE %", 52}});
    FigureTable* m_figures = new FigureTable("daylight.figures", {{"Figure"}, {"Reads", 88}});
    ChoiceBox* m_maps = new ChoiceBox;
    YearChart* m_chart = new YearChart(m_document);
    QScrollArea* m_scroller = new QScrollArea;
};

DaylightPanel::DaylightPanel(Workbench& workbench) : m_document(workbench.document()), m_viewport(workbench.viewport())
{
    setMinimumWidth(256);
    m_list->setAccessibleName("Daylight in rooms and on meters");
    m_list->setToolTip("The mean daylight factor, and the parts of the area that are daylit and over-sunned.");
    m_list->setSelectionMode(QAbstractItemView::SingleSelection);
    m_figures->setAccessibleName("Daylight figures");
    m_maps->setObjectName("daylight.map");
    m_maps->setAccessibleName("Map on the plan");
    m_maps->addItem("None");
    layOut(workbench.findChild<QAction*>("Weather"));

    const auto selectRow = [this](const QModelIndex& index) {
        const DaylightStudy* study = m_live->study();
        if (study && index.isValid() && index.row() < std::ssize(study->areas()))
            m_document.select({study->areas()[index.row()]->id});
    };
    connect(m_list, &QAbstractItemView::clicked, this, selectRow);
    connect(m_list, &QAbstractItemView::activated, this, selectRow);
    connect(m_maps, &QComboBox::activated, this, [this, &workbench] {
        if (auto* plan = workbench.findChild<QAction*>("Plan");
            plan && shownMap() && !isPlan(m_document.scene().camera))
            plan->trigger();
        m_viewport.update();
    });
    connect(m_live, &LiveStudy::changed, this, &DaylightPanel::refresh);
    connect(&m_document, &Document::selectionChanged, this, &DaylightPanel::followSelection);
    connect(&m_viewport, &Viewport::aboutToPaint, this, [this](Overlay& overlay) {
        if (const DaylightMap* map = shownMap(); map && m_live->study()) {
            drawDaylightMap(overlay, m_viewport.toolContext(), *m_live->study(), *map, m_live->isCurrent());
            overlay.hasMap = true;
        }
    });
}

void DaylightPanel::layOut(QAction* weather)
{
    auto* page = new QWidget;
    auto* readings = new QVBoxLayout(page);
    readings->setContentsMargins({});
    readings->setSpacing(4);
    const auto addInset = [readings](const QList<QWidget*>& widgets) {
        auto* row = new QHBoxLayout;
        row->setContentsMargins(7, 0, 7, 0);
        for (QWidget* widget : widgets)
            row->addWidget(widget, widget == widgets.last() ? 1 : 0);
        readings->addLayout(row);
    };
    addInset({m_list});
    addInset({plainLabel("Map", "muted"), m_maps});
    readings->addWidget(m_title);
    addInset({m_chart});
    addInset({m_figures});
    readings->addWidget(m_notes);
    readings->addStretch();
    m_scroller->setWidget(page);
    m_scroller->setWidgetResizable(true);
    m_scroller->setFocusPolicy(Qt::NoFocus);
    m_scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 4);
    column->setSpacing(4);
    column->addLayout(buttonRowOf("daylight.", {weather}));
    column->addWidget(m_state);
    column->addWidget(m_scroller, 1);
    column->addStretch();
}

void DaylightPanel::setInFront(bool isInFront)
{
    if (std::exchange(m_isInFront, isInFront) == isInFront)
        return;
    m_live->setWanted(isInFront);
    followSelection();
    if (m_maps->currentIndex() > 0)
        m_viewport.update();
}

const DaylightMap* DaylightPanel::shownMap() const
{
    return m_isInFront && m_maps->currentIndex() > 0 ? &daylightMaps()[m_maps->currentIndex() - 1] : nullptr;
}

void DaylightPanel::followSelection()
{
    const Scene& scene = m_document.scene();
    const Id last = m_document.selection().empty() ? 0 : m_document.selection().back();
    if (findById(scene.rooms, last) || findById(scene.meters, last))
        m_focus = last;
    refresh();
}

QString DaylightPanel::stateText() const
{
    const DaylightStudy* study = m_live->study();
    if (!m_live->isCurrent())
        return QString("Tracing the sky… %1%").arg(m_live->percentDone());
    if (!study)
        return "Daylight cannot be studied: " + m_live->problem() + '.';
    if (study->areas().empty())
        return "Draw a room or add a meter, and its daylight shows here: the daylight factor and, with an EPW weather "
               "file, the whole year.";
    if (study->hasYear)
        return weatherNameOf(study->site) + ", from 8:00 to 18:00, without blinds.";
    return study->yearProblem.isEmpty() ? "Without blinds. Choose an EPW weather file to see the whole year."
                                        : study->yearProblem + '.';
}

void DaylightPanel::refresh()
{
    if (!m_isInFront)
        return;
    const DaylightStudy* study = m_live->study();
    const std::vector<const AreaDaylight*> areas = study ? study->areas() : std::vector<const AreaDaylight*>();
    m_state->setText(stateText());
    m_scroller->setVisible(!areas.empty());
    if (shownMap())
        m_viewport.update();
    if (areas.empty())
        return;
    std::vector<FigureTable::Row> rows(areas.size());
    std::ranges::transform(areas, rows.begin(),
                           [this](const AreaDaylight* area) { return daylightListRow(*area, m_live->isCurrent()); });
    m_list->setRows(rows.size(), [rows](size_t index) { return rows[index]; });
    m_list->fitRows(6);
    const auto focus = static_cast<size_t>(std::ranges::find(areas, m_focus, &AreaDaylight::id) - areas.begin());
    m_list->setCurrentIndex(m_list->model()->index(static_cast<int>(focus % areas.size()), 0));
    refreshMaps(study->hasYear);
    refreshDetails(*study, *areas[focus % areas.size()]);
}

void DaylightPanel::refreshMaps(bool hasYear)
{
    for (int index = 1; const DaylightMap& map : daylightMaps()) {
        if (map.needsYear && !hasYear) {
            m_maps->removeItem(index);
            continue;
        }
        if (index == m_maps->count()) {
            m_maps->addItem(map.title);
            m_maps->setItemData(index, map.meaning, Qt::ToolTipRole);
        }
        ++index;
    }
}

void DaylightPanel::refreshDetails(const DaylightStudy& study, const AreaDaylight& area)
{
    m_title->setText(area.name);
    m_chart->showArea(area);
    m_chart->setVisible(area.hasYear());
    const Room* room = roomAt(m_document.scene().rooms, area.grid.position);
    const Id zone = findById(m_document.scene().rooms, area.id) ? area.id : room ? room->id : 0;
    const auto energy = std::ranges::find(study.energy, zone, &LampEnergy::room);
    const std::vector<FigureTable::Row> rows =
        daylightDetailRows(area, energy == study.energy.end() ? nullptr : &*energy, m_live->isCurrent());
    m_figures->setRows(rows.size(), [rows](size_t index) { return rows[index]; });
    m_figures->fitRows(20);

    QStringList notes;
    if (const auto total = study.totalEnergy())
        notes << QString("In all, daylight dimming takes the lamps from %L1 to %L2 kWh a year.")
                     .arg(total->undimmed, 0, 'f', 0)
                     .arg(total->dimmed, 0, 'f', 0);
    else if (study.hasYear && study.energy.empty())
        notes << "Give a room a use or a meter a lux target to see the lamps' hours and kWh.";
    for (const DaylightFigure& figure : area.figures)
        if (!figure.isSettled && figure.high > figure.low && std::ranges::count(mainDaylightKinds, figure.kind) > 0)
            notes << QString("Noise alone puts %1 at %2 %.").arg(figure.kind->label, figure.rangeText());
    m_notes->setText((notes + study.notes.mid(0, 8)).join('\n'));
}

} // namespace

void installDaylightDock(Workbench& workbench)
{
    auto* panel = new DaylightPanel(workbench);
    QDockWidget* dock = workbench.addDock("Daylight", panel, Qt::LeftDockWidgetArea);
    dock->hide();
    QObject::connect(dock, &QDockWidget::visibilityChanged, panel, &DaylightPanel::setInFront);
    const auto open = [&workbench, dock] {
        constexpr int roomyWidth = 390; // For one more tab, and a pixel for each day.
        bringForward(dock);
        workbench.resizeDocks({dock}, {std::max(dock->width(), std::min(roomyWidth, workbench.width() / 4))},
                              Qt::Horizontal);
    };
    QObject::connect(dock->toggleViewAction(), &QAction::triggered, dock, [open](bool isOn) {
        if (isOn)
            open();
    });

    // Opening a project that has weather is not asking for its year.
    Document& document = workbench.document();
    const auto hadWeather = std::make_shared<bool>();
    const auto hasWeather = [&document] { return Site(document.scene()).weather.weather != nullptr; };
    QObject::connect(&document, &Document::aboutToAnnounceStep, dock, [=, &document] {
        if (!std::exchange(*hadWeather, hasWeather()) && *hadWeather && document.undoStack().count() > 0)
            open();
    });
}

} // namespace lampwright
