#include "ui/rooms/rooms_panel.h"

#include "render/scene/words.h"
#include "render/trace/reading_notes.h"
#include "ui/rooms/live_rooms.h"
#include "ui/theme.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/panel_table.h"
#include "ui/widgets/property_editor.h"
#include "ui/widgets/small_parts.h"
#include "ui/widgets/verdict_text.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace lampwright {
namespace {

FigureTable::Row figureRow(const QString& name, const Figure& figure, bool isSettled)
{
    const bool isAtMost = figure.kind->goal == FigureKind::Goal::AtMost;
    const bool isJudged = figure.target && isSettled;
    return {{figure.kind->withUnit(name), (isSettled ? "" : "≈ ") + figure.text(),
             figure.target ? (isAtMost ? "≤ " : "≥ ") + figure.targetText() : QString(),
             !isJudged              ? ""
             : figure.meetsTarget() ? "✓"
                                    : "✗"},
            figure.meetsTarget() ? theme::good : theme::warning,
            !isSettled};
}

std::vector<FigureTable::Row> figureRows(const RoomReading& reading, bool isSettled)
{
    std::vector<FigureTable::Row> rows;
    for (const Figure& figure : figuresOf(reading))
        rows.push_back(figureRow(figure.kind->label, figure, isSettled));
    for (const AreaReading& task : reading.tasks)
        for (const Figure& figure : figuresOf(task.reading, task.meter.target))
            if (figure.target)
                rows.push_back(figureRow(task.meter.name + (*figure.kind->unit ? "" : " U"), figure, isSettled));
    return rows;
}

class RoomsPanel : public QWidget {
public:
    RoomsPanel(Workbench& workbench, const LiveRooms& rooms, QAction* draw, const QList<QAction*>& openings);

    QSize sizeHint() const override { return {280, 400}; }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    Binding useBinding();
    void followSelection();
    void refresh();
    void refreshDetails(const Room& room);

    Document& m_document;
    const LiveRooms& m_rooms;
    Id m_focus = 0;
    QLabel* m_empty = wrappedNote("rooms.empty", "muted");
    QLabel* m_state = wrappedNote("rooms.state", "muted");
    QLabel* m_title = wrappedNote("rooms.title", "heading");
    QLabel* m_misses = wrappedNote("rooms.misses", "warning");
    QLabel* m_notes = wrappedNote("rooms.notes", "muted");
    FigureTable* m_list = newRoomTable("rooms.list");
    FigureTable* m_figures = new FigureTable("rooms.figures", {{"Figure"}, {"Reads", 52}, {"Target", 52}, {{}, 24}});
    PropertyEditor* m_use = new PropertyEditor(m_document, useBinding());
    QScrollArea* m_scroller = new QScrollArea;
};

RoomsPanel::RoomsPanel(Workbench& workbench, const LiveRooms& rooms, QAction* draw, const QList<QAction*>& openings)
    : m_document(workbench.document()), m_rooms(rooms)
{
    setMinimumWidth(256);
    const auto actionsNamed = [&](const QStringList& names) {
        QList<QAction*> actions;
        for (const QString& name : names)
            if (auto* action = workbench.findChild<QAction*>(name))
                actions << action;
        return actions;
    };
    m_empty->setAlignment(Qt::AlignTop);
    m_empty->setText("\nA room is checked by itself, against the needs of its use, and follows every edit.\n\n"
                     "Draw one, or find one in a plan or a model. Fill then hangs the fewest luminaires that pass.");
    m_list->setSelectionMode(QAbstractItemView::SingleSelection);
    m_figures->setAccessibleName("The room's figures");

    auto* page = new QWidget;
    auto* readings = new QVBoxLayout(page);
    readings->setContentsMargins({});
    readings->setSpacing(4);
    const auto addInset = [readings](const QList<QWidget*>& widgets, int margin) {
        auto* row = new QHBoxLayout;
        row->setContentsMargins(margin, 0, margin, 0);
        for (QWidget* widget : widgets)
            row->addWidget(widget, widget == widgets.last() ? 1 : 0);
        readings->addLayout(row);
    };
    addInset({m_list}, 7);
    readings->addWidget(m_state);
    readings->addSpacing(6);
    readings->addWidget(m_title);
    addInset({plainLabel("Use", "muted"), m_use}, 7);
    addInset({m_figures}, 7);
    readings->addWidget(m_misses);
    readings->addWidget(m_notes);
    readings->addStretch();
    m_scroller->setWidget(page);
    m_scroller->setWidgetResizable(true);
    m_scroller->setFocusPolicy(Qt::NoFocus);
    m_scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 4);
    column->setSpacing(4);
    column->addLayout(buttonRowOf("rooms.", QList{draw} + actionsNamed({"Find Room", "Import Plan"})));
    openings.last()->setIconText("Roof");
    column->addLayout(buttonRowOf("rooms.", openings));
    column->addWidget(m_empty, 1);
    column->addWidget(m_scroller, 1);
    column->addLayout(buttonRowOf("rooms.", actionsNamed({"Fill Room", "Solve"})));

    const auto selectRow = [this](const QModelIndex& index) {
        if (const std::vector<Room>& all = m_document.scene().rooms; index.isValid() && index.row() < std::ssize(all))
            m_document.select({all[index.row()].id});
    };
    connect(m_list, &QAbstractItemView::clicked, this, selectRow);
    connect(m_list, &QAbstractItemView::activated, this, selectRow);
    connect(&rooms, &LiveRooms::changed, this, &RoomsPanel::refresh);
    connect(&m_document, &Document::sceneChanged, m_use, &PropertyEditor::refresh);
    connect(&m_document, &Document::selectionChanged, this, &RoomsPanel::followSelection);
}

Binding RoomsPanel::useBinding()
{
    const PanelRow<Room>& row = *std::ranges::find(panelRowsOf<Room>(), "use", &PropertyInfo::key);
    const auto get = [this, &row](const Scene& scene, size_t) {
        const Room* room = findById(scene.rooms, m_focus);
        return row.get(room ? *room : Room());
    };
    return {row, "rooms.use", {}, {}, 1, get, get, [this, &row](Scene& scene, size_t, const Value& value) {
                if (Room* room = findById(scene.rooms, m_focus))
                    row.set(*room, value);
            }};
}

/// A light's room counts too.
void RoomsPanel::followSelection()
{
    const Scene& scene = m_document.scene();
    const Id last = m_document.selection().empty() ? 0 : m_document.selection().back();
    const Light* light = scene.rooms.empty() ? nullptr : findById(scene.lights, last);
    if (const Room* room = light ? roomAt(scene.rooms, light->position) : findById(scene.rooms, last)) {
        m_focus = room->id;
        refresh();
    }
}

void RoomsPanel::refresh()
{
    if (!isVisible())
        return;
    const std::vector<Room>& all = m_document.scene().rooms;
    std::vector<FigureTable::Row> rows;
    size_t passing = 0;
    for (const Room& room : all) {
        const LiveRoom* live = m_rooms.find(room.id);
        rows.push_back(live ? roomRowOf(live->reading, m_rooms.isCurrent(room.id))
                            : FigureTable::Row{{room.name, "", "", "", "…"}, {}, true});
        passing += live && verdictOf(live->reading) == Verdict::Pass ? 1 : 0;
    }
    m_list->setRows(rows.size(), [rows](size_t index) { return rows[index]; });
    m_empty->setVisible(all.empty());
    m_scroller->setVisible(!all.empty());
    if (all.empty())
        return;
    m_list->fitRows(8);
    const Room* focus = findById(all, m_focus);
    m_list->setCurrentIndex(m_list->model()->index(focus ? static_cast<int>(focus - all.data()) : 0, 0));
    m_state->setText(!m_rooms.problem().isEmpty() ? "The rooms cannot be checked: " + m_rooms.problem() + '.'
                     : !m_rooms.isDone()
                         ? QString("Checking %1…").arg(counted(std::max<size_t>(m_rooms.outdatedCount(), 1), "room"))
                         : QString("%L1 of %2 pass").arg(passing).arg(counted(all.size(), "room")));
    refreshDetails(focus ? *focus : all[0]);
}

void RoomsPanel::refreshDetails(const Room& room)
{
    m_focus = room.id;
    m_use->refresh();
    m_title->setText(QString("%1  ·  %2 m²").arg(room.name, QLocale().toString(areaOf(room.outline), 'f', 1)));
    const LiveRoom* live = m_rooms.find(room.id);
    const bool isSettled = live && m_rooms.isCurrent(room.id) && live->reading.settled();
    std::vector<FigureTable::Row> rows = live ? figureRows(live->reading, isSettled) : std::vector<FigureTable::Row>();
    if (live && live->isForeseen)
        rows.resize(figuresOf(live->reading.workPlane.reading, {}).size());
    m_figures->setRows(rows.size(), [rows](size_t index) { return rows[index]; });
    m_figures->fitRows(30);
    const VerdictText verdict = live ? verdictTextOf(live->reading, m_rooms.isCurrent(room.id)) : VerdictText();
    m_misses->setText(verdict.color == theme::warning ? verdict.reason : QString());
    m_misses->setHidden(m_misses->text().isEmpty());
    if (!m_document.inGesture())
        m_notes->setText((QStringList(QString("Lux are maintained, at a factor of %L1.").arg(room.maintenance)) +
                          (live && !live->isForeseen ? notesOf(live->reading) : QStringList()) +
                          meterNotes(m_document.scene()))
                             .join('\n'));
}

} // namespace

QWidget* makeRoomsPanel(Workbench& workbench, const LiveRooms& rooms, QAction* draw, const QList<QAction*>& openings)
{
    return new RoomsPanel(workbench, rooms, draw, openings);
}

} // namespace lampwright
