#include "ui/meters/solve_dialog.h"

#include "render/design/solver.h"
#include "ui/meters/live_meters.h"
#include "ui/meters/proposal_dialog.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>

namespace lampwright {
namespace {

template <typename Items>
QComboBox* itemChoice(const char* name, const Items& items, Id chosen)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (const Item& item : items)
        box->addItem(item.name, QVariant::fromValue(item.id));
    box->setCurrentIndex(std::max(0, box->findData(QVariant::fromValue(chosen))));
    return box;
}

QString powerSentence(const Solution& solution)
{
    const QString unit = solution.inWatts ? "W" : "lm";
    QString text = QString("%1 goes from %L2 %4 to %L3 %4")
                       .arg(solution.inWatts ? "Power" : "Flux")
                       .arg(solution.powerBefore, 0, 'f', 0)
                       .arg(solution.powerAfter, 0, 'f', 0)
                       .arg(unit);
    if (solution.powerBefore > 0)
        text += QString::asprintf(" (%+.0f%%)", 100 * (solution.powerAfter / solution.powerBefore - 1));
    return text + '.';
}

class SolveDialog : public ProposalDialog {
public:
    SolveDialog(Workbench& workbench, const MeterReport& report);

private:
    void addRatioRows(const MeterReport& report, const std::vector<Id>& selection);
    FigureTable::Row rowAt(size_t index) const;
    void proposalChanged() override { m_lights->viewport()->update(); }
    void untieRatio();
    void solveAnew();

    Scene m_scene;                ///< With the locks as set here.
    std::vector<size_t> m_listed; ///< Its lights that are on.
    QCheckBox* m_tie = new QCheckBox("Dim each &group as one");
    QCheckBox* m_holdsRatio = new QCheckBox("Hold a &ratio");
    QDoubleSpinBox* m_ratio = numberBox("ratio", 0.01, 1000, 2, " : 1");
    QComboBox* m_meter = nullptr;
    QComboBox* m_key = nullptr;
    QComboBox* m_fill = nullptr;
    FigureTable* m_lights = new FigureTable("lights", {{"Solve for"}, {"Group", 110}, {"Before", 56}, {"After", 56}});
};

SolveDialog::SolveDialog(Workbench& workbench, const MeterReport& report)
    : ProposalDialog(workbench, "Solve"), m_scene(workbench.document().scene())
{
    m_tie->setObjectName("tieGroups");
    m_tie->setChecked(true);
    m_tie->setEnabled(std::ranges::any_of(m_scene.lights, [](const Light& light) { return !light.group.isEmpty(); }));
    m_lights->setToolTip("A light that is not ticked is locked: its dimmer stays as it is.");
    for (size_t index = 0; index < m_scene.lights.size(); ++index)
        if (m_scene.lights[index].enabled)
            m_listed.push_back(index);
    m_lights->setRows(m_listed.size(), [this](size_t row) { return rowAt(m_listed[row]); });
    m_lights->fitRows(8);
    m_lights->onChecked = [this](size_t row, bool checked) {
        Light& light = m_scene.lights[m_listed[row]];
        light.locked.reset();
        if (isLocked(light) == checked)
            light.locked = !checked;
        solveAnew();
    };
    if (const Cue* cue = findById(m_scene.cues, workbench.document().editedCue()))
        form().addRow(plainLabel(QString("The dimmers go into the cue “%1”.").arg(cue->name), "muted"));
    if (const QString look = workbench.document().shownLookName(); !look.isEmpty())
        form().addRow(plainLabel(QString("The dimmers go into the look “%1”.").arg(look), "muted"));
    addRatioRows(report, workbench.document().selection());
    form().addRow(m_tie);
    form().addRow(m_lights);

    connect(m_holdsRatio, &QCheckBox::toggled, this, &SolveDialog::untieRatio);
    for (const QComboBox* box : {m_key, m_fill})
        connect(box, &QComboBox::currentIndexChanged, this, &SolveDialog::untieRatio);
    untieRatio();
    for (const QCheckBox* box : {m_tie, m_holdsRatio})
        connect(box, &QCheckBox::toggled, this, &SolveDialog::solveAnew);
    for (const QComboBox* box : {m_meter, m_key, m_fill})
        connect(box, &QComboBox::currentIndexChanged, this, &SolveDialog::solveAnew);
    whenChanged(m_ratio, [this] { solveAnew(); });
    solveAnew();
}

void SolveDialog::addRatioRows(const MeterReport& report, const std::vector<Id>& selection)
{
    const auto pair = lightsToCompare(report.shares, selection);
    m_meter = itemChoice("ratioMeter", m_scene.meters, pair ? report.readings[report.focus].meter.id : 0);
    m_key = itemChoice("key", m_scene.lights, pair ? pair->first.light : 0);
    m_fill = itemChoice("fill", m_scene.lights, pair ? pair->second.light : 0);
    m_ratio->setValue(4);
    m_holdsRatio->setObjectName("holdsRatio");
    m_holdsRatio->setEnabled(!m_scene.meters.empty() && m_scene.lights.size() > 1);
    m_holdsRatio->setChecked(m_holdsRatio->isEnabled() && !hasTargets(m_scene));

    auto* choices = new QWidget;
    auto* grid = new QGridLayout(choices);
    grid->setContentsMargins(20, 0, 0, 0);
    int place = 0;
    for (const auto& [title, field] : std::initializer_list<std::pair<const char*, QWidget*>>{
             {"Key", m_key}, {"to fill", m_fill}, {"is", m_ratio}, {"at meter", m_meter}}) {
        grid->addWidget(plainLabel(title, "muted"), place / 4, place % 4);
        grid->addWidget(field, place / 4, place % 4 + 1);
        grid->setColumnStretch(place % 4 + 1, 1);
        place += 2;
    }
    form().addRow(m_holdsRatio);
    form().addRow(choices);
    form().setRowVisible(choices, m_holdsRatio->isChecked());
    connect(m_holdsRatio, &QCheckBox::toggled, this, [this, choices](bool on) { form().setRowVisible(choices, on); });
}

FigureTable::Row SolveDialog::rowAt(size_t index) const
{
    const auto dimmerText = [](const Light& light) { return QString("%L1%").arg(100 * light.dimmer, 0, 'f', 1); };
    const Light& light = m_scene.lights[index];
    const QString after = isLocked(light) ? "locked" : proposal() ? dimmerText(proposal()->scene.lights[index]) : "";
    return {{light.name, light.group, dimmerText(light), after}, {}, isLocked(light), !isLocked(light)};
}

/// Two lights that dim as one cannot change their ratio.
void SolveDialog::untieRatio()
{
    const auto groupIn = [this](const QComboBox* box) { return m_scene.lights[box->currentIndex()].group; };
    if (m_holdsRatio->isChecked() && !groupIn(m_key).isEmpty() && groupIn(m_key) == groupIn(m_fill))
        m_tie->setChecked(false);
}

void SolveDialog::solveAnew()
{
    m_lights->viewport()->update();
    SolveOptions options{.tieGroups = m_tie->isChecked()};
    const auto idIn = [](const QComboBox* box) { return box->currentData().value<Id>(); };
    if (m_holdsRatio->isChecked())
        options.ratios = {{idIn(m_meter), idIn(m_key), idIn(m_fill), m_ratio->value()}};
    else if (!hasTargets(m_scene))
        return refuse("There is nothing to solve for yet. Give a room a use, or a meter a target.");

    propose([scene = m_scene, options](const Progress& progress) {
        Solution solution = solve(scene, options, progress);
        Proposal result{scene, std::move(solution.after), powerSentence(solution)};
        result.rooms = std::move(solution.rooms);
        result.scene.lights = std::move(solution.lights);
        for (const Shortfall& shortfall : solution.shortfalls)
            result.shortfalls << "At best, " + describe(shortfall, scene) + '.';
        if (!result.shortfalls.empty())
            result.summary.prepend("No dimmers meet every demand; these come nearest. ");
        return result;
    });
}

} // namespace

void askToSolve(Workbench& workbench, const MeterReport& report)
{
    SolveDialog(workbench, report).exec();
}

} // namespace lampwright
