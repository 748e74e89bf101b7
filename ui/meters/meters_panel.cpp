#include "ui/meters/meters_panel.h"

#include "render/trace/reading_notes.h"
#include "ui/meters/live_meters.h"
#include "ui/meters/meter_details.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/small_parts.h"
#include "ui/widgets/verdict_text.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>

namespace lampwright {
namespace {

QString stateTextOf(const LiveMeters& meters)
{
    const MeterReport& report = meters.report();
    if (meters.isLate())
        return "Not settled: catching up with the edit";
    const auto unsettled =
        std::ranges::find_if(report.readings, [](const LiveReading& live) { return !live.reading.settled(); });
    if (unsettled == report.readings.end())
        return QString("Settled to ±%L1%, bounce included").arg(MeasureOptions().precision);
    if (report.progress < 1)
        return QString("Not settled: tracing, %1%").arg(qRound(100 * report.progress));
    const LiveReading& shown = meters.focus()->reading.settled() ? *unsettled : *meters.focus();
    return QString("Not settled: for “%1”, %2").arg(shown.meter.name, whyUnsettled(shown.reading));
}

class MetersPanel : public QWidget {
public:
    MetersPanel(Workbench& workbench, const LiveMeters& meters, const QList<QAction*>& tools,
                const QList<QAction*>& commands);

    QSize sizeHint() const override { return {280, 400}; }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    void refreshNotes();
    FigureTable::Row rowAt(size_t index) const;

    Document& m_document;
    const LiveMeters& m_meters;
    QLabel* m_empty = wrappedNote("meters.empty", "muted");
    QLabel* m_state = wrappedNote("meters.state", "muted");
    QLabel* m_override = wrappedNote("meters.override", "warning");
    QLabel* m_notes = wrappedNote("meters.notes", "muted");
    FigureTable* m_list = new FigureTable("meters.list", {{"Meter"}, {"Mean lx", 56}, {"U", 50}, {{}, 40}});
    QScrollArea* m_scroller = new QScrollArea;
    MeterDetails* m_details;
};

MetersPanel::MetersPanel(Workbench& workbench, const LiveMeters& meters, const QList<QAction*>& tools,
                         const QList<QAction*>& commands)
    : m_document(workbench.document()), m_meters(meters), m_details(new MeterDetails(workbench, meters))
{
    setMinimumWidth(256);
    m_empty->setAlignment(Qt::AlignTop);
    m_override->setText("These read the lights as shown (a solo, look, cue or preview), not as saved.");
    m_list->setAccessibleName("Meters");
    m_list->setSelectionMode(QAbstractItemView::SingleSelection);
    m_list->setToolTip("U is the uniformity: the least reading over the mean.");

    auto* page = new QWidget;
    auto* readings = new QVBoxLayout(page);
    readings->setContentsMargins({});
    readings->setSpacing(4);
    auto* inset = new QHBoxLayout;
    inset->setContentsMargins(7, 0, 7, 0);
    inset->addWidget(m_list);
    readings->addLayout(inset);
    readings->addWidget(m_state);
    readings->addWidget(m_override);
    readings->addWidget(m_notes);
    readings->addWidget(m_details, 1);
    m_scroller->setWidget(page);
    m_scroller->setWidgetResizable(true);
    m_scroller->setFocusPolicy(Qt::NoFocus);
    m_scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 4);
    column->setSpacing(4);
    column->addLayout(buttonRowOf("meters.", tools));
    column->addWidget(m_empty, 1);
    column->addWidget(m_scroller, 1);
    column->addLayout(buttonRowOf("meters.", commands));

    const auto selectRow = [this](const QModelIndex& index) {
        if (index.isValid())
            m_document.select({m_meters.report().readings.at(index.row()).meter.id});
    };
    connect(m_list, &QAbstractItemView::clicked, this, selectRow);
    connect(m_list, &QAbstractItemView::activated, this, selectRow);
    connect(&meters, &LiveMeters::changed, this, &MetersPanel::refresh);
    connect(&m_document, &Document::sceneChanged, this, &MetersPanel::refreshNotes);
    connect(&m_document, &Document::gestureChanged, this, &MetersPanel::refreshNotes);
    connect(&m_document, &Document::playheadMoved, this, [this] {
        // What is shown can start or stop being the project without itself changing.
        if (isVisible() && !m_document.inGesture())
            m_override->setVisible(!m_meters.readsProject());
    });
}

void MetersPanel::refresh()
{
    const MeterReport& report = m_meters.report();
    m_list->setRows(report.readings.size(), [this](size_t index) { return rowAt(index); });
    m_details->refresh();
    if (!isVisible())
        return;
    m_empty->setVisible(report.readings.empty());
    m_scroller->setVisible(!report.readings.empty());
    if (!report.problem.isEmpty())
        m_empty->setText("The meters cannot be read: " + report.problem + '.');
    else if (!m_document.scene().meters.empty())
        m_empty->setText("Reading the meters…");
    else
        m_empty->setText("\nMeters read the lux on a surface, bounced light included, and follow every edit.\n\n"
                         "Point reads one spot, such as a face, and gives its f-stop.\n\n"
                         "Grid covers a desk or a wall, and Work Plane a whole room. Give either a target, and Solve "
                         "finds the dimmers that meet it.");
    m_list->fitRows(5);
    m_list->setCurrentIndex(m_list->model()->index(static_cast<int>(report.focus), 0));
    m_state->setText(stateTextOf(m_meters));
    refreshNotes();
    m_override->setVisible(!m_meters.readsProject());
}

void MetersPanel::refreshNotes()
{
    if (!isVisible())
        return;
    const Scene& scene = m_document.scene();
    if (!scene.meters.empty() && !m_document.inGesture())
        m_notes->setText((meterNotes(scene) + modelNotes(scene)).join('\n'));
    m_notes->setHidden(m_notes->text().isEmpty());
}

FigureTable::Row MetersPanel::rowAt(size_t index) const
{
    const LiveReading& live = m_meters.report().readings[index];
    const bool settled = m_meters.isSettled(live);
    const VerdictText verdict = verdictTextOf(live.meter, live.reading, settled);
    return {{live.meter.name, (settled ? "" : "≈ ") + meanText(live.meter, live.reading),
             live.meter.size ? uniformityText(live.meter, live.reading) : QString(), verdict.word},
            verdict.color,
            !settled};
}

} // namespace

QWidget* makeMetersPanel(Workbench& workbench, const LiveMeters& meters, const QList<QAction*>& tools,
                         const QList<QAction*>& commands)
{
    return new MetersPanel(workbench, meters, tools, commands);
}

} // namespace lampwright
