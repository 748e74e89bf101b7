#include "ui/meters/proposal_dialog.h"

#include "render/scene/words.h"
#include "render/trace/measure.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/small_parts.h"
#include "ui/widgets/verdict_text.h"
#include "ui/window/workbench.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

#include <atomic>

namespace lampwright {
namespace {

constexpr int mostShortfallsShown = 3;

QString meanAndUniformity(const Meter& meter, const MeterReading& reading)
{
    return meanText(meter, reading) + " lx" + (meter.size ? ", U " + uniformityText(meter, reading) : QString());
}

} // namespace

ProposalDialog::ProposalDialog(Workbench& workbench, const QString& title)
    : QDialog(&workbench),
      m_workbench(workbench),
      m_form(new QFormLayout),
      m_rooms(newRoomTable("rooms")),
      m_readings(new FigureTable("readings", {{"Meter"}, {"Before", 104}, {"After", 104}, {{}, 42}})),
      m_progress(new QProgressBar),
      m_summary(plainLabel({})),
      m_trouble(plainLabel({}, "warning")),
      m_preview(new QCheckBox("&Preview")),
      m_work(new LatestWork(&workbench))
{
    setWindowTitle(title);
    m_summary->setObjectName("summary");
    m_trouble->setObjectName("trouble");
    for (QLabel* label : {m_summary, m_trouble}) {
        label->setWordWrap(true);
        label->setIndent(0);
    }
    m_preview->setChecked(true);
    m_preview->setToolTip("Shows the outcome in the viewport. Clear it to see the scene as it is.");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_apply = buttons->addButton("Apply", QDialogButtonBox::AcceptRole);
    m_apply->setObjectName("apply");
    m_apply->setDefault(true);

    auto* footer = new QHBoxLayout;
    footer->addWidget(m_preview);
    footer->addWidget(m_progress, 1);
    footer->addWidget(buttons, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 14, 16, 12);
    column->setSpacing(8);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addStrut(400);
    m_form->setSpacing(8);
    column->addLayout(m_form);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_rooms, m_readings, m_summary, m_trouble})
        column->addWidget(widget);
    column->addLayout(footer);
    // At the side, so that it leaves the preview in sight.
    move(workbench.geometry().topRight() + QPoint(-440, 70));

    Viewport& viewport = workbench.viewport();
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_preview, &QCheckBox::toggled, &viewport, &Viewport::refresh);
    connect(&viewport, &Viewport::aboutToRequest, this, [this, &viewport](FrameRequest& request) {
        if (!m_proposal || !m_preview->isChecked())
            return;
        request.scene.lights = m_proposal->scene.lights;
        request.scene.meters = m_proposal->scene.meters;
        request.scene.rooms = m_proposal->scene.rooms;
        request.workLight = false;
        if (viewport.viewedCamera())
            return;
        request.scene.camera.exposure = m_proposal->scene.camera.exposure;
        request.scene.camera.whiteBalance = m_proposal->scene.camera.whiteBalance;
    });
    connect(m_work, &LatestWork::failed, this, [this](const QString& message) { refuse(capitalised(message) + '.'); });
}

ProposalDialog::~ProposalDialog()
{
    m_work->abandon(); // A large linear program is slow to stop.
    m_proposal.reset();
    m_workbench.viewport().refresh();
}

QDoubleSpinBox* ProposalDialog::numberBox(const char* name, double least, double most, int decimals,
                                          const QString& suffix)
{
    auto* box = new QDoubleSpinBox;
    box->setObjectName(name);
    box->setDecimals(decimals);
    box->setRange(least, most);
    box->setSingleStep(most > 1000 ? 50 : 0.05);
    box->setSuffix(suffix);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    return box;
}

void ProposalDialog::whenChanged(QDoubleSpinBox* box, const std::function<void()>& changed)
{
    connect(box, &QDoubleSpinBox::valueChanged, box, [changed, last = box->value()](double value) mutable {
        if (std::exchange(last, value) != value)
            changed();
    });
}

void ProposalDialog::accept()
{
    if (m_workbench.document().edit(windowTitle(), [this](Scene& scene) { scene = m_proposal->scene; }))
        m_workbench.say(m_proposal->summary);
    QDialog::accept();
}

void ProposalDialog::propose(Design design)
{
    m_apply->setEnabled(false);
    m_summary->setText("Working…");
    m_summary->show();
    m_progress->setValue(0);
    m_progress->show();
    m_work->start([this, work = std::move(design), scene = m_workbench.document().scene(),
                   known = m_before](const LatestWork::Run& run) {
        std::atomic<int> shown = 0;
        const Proposal result =
            work({run.stop, [&](double fraction) {
                      if (const int percent = qRound(100 * fraction); shown.exchange(percent) < percent)
                          run.deliver([this, percent] { m_progress->setValue(percent); });
                  }});
        run.deliver([this, result,
                     before = known                  ? *known
                              : result.after.empty() ? result.after
                                                     : measure(scene, {}, {run.stop})] {
            m_before = before;
            QStringList trouble = result.shortfalls.mid(0, mostShortfallsShown);
            if (const qsizetype more = result.shortfalls.size() - trouble.size(); more > 0)
                trouble << QString("And %1 more.").arg(more);
            present(result, result.summary, trouble.join('\n'));
        });
    });
    m_rooms->setVisible(m_proposal && !m_proposal->rooms.empty());
    m_readings->setVisible(m_proposal && !m_proposal->after.empty());
    m_trouble->hide();
}

void ProposalDialog::refuse(const QString& reason)
{
    m_work->stop();
    present({}, {}, reason);
}

void ProposalDialog::present(std::optional<Proposal> proposal, const QString& summary, const QString& trouble)
{
    m_proposal = std::move(proposal);
    m_readings->setRows(m_proposal ? m_proposal->after.size() : 0, [this](size_t index) {
        const Meter& meter = m_proposal->scene.meters[index];
        const auto before = std::ranges::find(*m_before, meter.id, &MeterReading::meter);
        const VerdictText verdict = verdictTextOf(meter, m_proposal->after[index]);
        return FigureTable::Row{{meter.name, before == m_before->end() ? "new" : meanAndUniformity(meter, *before),
                                 meanAndUniformity(meter, m_proposal->after[index]), verdict.word},
                                verdict.color};
    });
    m_readings->fitRows(6);
    m_readings->setVisible(m_proposal && !m_proposal->after.empty());
    m_rooms->setRows(m_proposal ? m_proposal->rooms.size() : 0,
                     [this](size_t index) { return roomRowOf(m_proposal->rooms[index]); });
    m_rooms->fitRows(8);
    m_rooms->setVisible(m_proposal && !m_proposal->rooms.empty());
    m_progress->hide();
    for (const auto& [label, text] : {std::pair(m_summary, summary), std::pair(m_trouble, trouble)}) {
        label->setText(text);
        label->setVisible(!text.isEmpty());
    }
    m_apply->setText(m_proposal && !trouble.isEmpty() ? "Apply Nearest" : "Apply");
    m_apply->setEnabled(m_proposal.has_value());
    proposalChanged();
    m_workbench.viewport().refresh();
}

} // namespace lampwright
