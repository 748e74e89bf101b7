#include "ui/looks/variant_dialog.h"

#include "render/scene/variants.h"
#include "ui/looks/variant_table.h"
#include "ui/widgets/small_parts.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

namespace lampwright {

VariantDialog::VariantDialog(QWidget* parent, const Scene& base, const QString& look)
    : QDialog(parent),
      m_table(new VariantTable(base, designsOf(base))),
      m_notes(plainLabel(look.isEmpty() ? "With the lights as listed." : "In the look “" + look + "”.", "muted")),
      m_progress(new QProgressBar),
      m_stop(new QPushButton("Stop"))
{
    setWindowTitle("Compare Variants");
    m_notes->setObjectName("variantNotes");
    m_notes->setWordWrap(true);
    m_progress->setAccessibleName("Progress");
    auto* closing = new QPushButton("Close");
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_progress, 1);
    footer->addStretch();
    footer->addWidget(m_stop);
    footer->addWidget(closing);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 12, 12, 12);
    column->addWidget(m_table, 1);
    column->addWidget(m_notes);
    column->addLayout(footer);
    closing->setDefault(true);

    connect(closing, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_stop, &QPushButton::clicked, this, [this] { endReading("Stopped before every design was read."); });
    connect(m_work, &LatestWork::failed, this,
            [this](const QString& message) { endReading("Not worked out: " + message + '.'); });
    if (base.rooms.empty() && base.meters.empty())
        addNote("Add a room or a meter to compare their light.");
    const std::vector<Item> designs = designsOf(base);
    addSwitchButtons(designs);
    readDesigns(base, designs, look);
}

void VariantDialog::addSwitchButtons(const std::vector<Item>& designs)
{
    for (int place = 0; const Item& design : designs) {
        auto* button = new QToolButton;
        button->setText(design.id ? "Switch to this" : "In use");
        button->setAccessibleName((design.id ? "Switch to " : "In use: ") + design.name);
        button->setEnabled(design.id != 0);
        connect(button, &QToolButton::clicked, this, [this, id = design.id] {
            m_chosen = id;
            accept();
        });
        auto* cell = new QWidget;
        auto* row = new QHBoxLayout(cell);
        row->setContentsMargins({});
        row->addWidget(button, 0, Qt::AlignRight);
        m_table->setButton(place++, cell);
    }
}

void VariantDialog::readDesigns(const Scene& base, const std::vector<Item>& designs, const QString& look)
{
    m_work->start([this, base, designs, look](const LatestWork::Run& run) {
        const Progress whole{run.stop, [this, run](double fraction) {
                                 run.deliver([this, fraction] { m_progress->setValue(qRound(100 * fraction)); });
                             }};
        const double part = 1 / static_cast<double>(designs.size());
        for (int place = 0; place < std::ssize(designs); ++place) {
            const Item& design = designs[place];
            run.deliver(
                [this, place, look, name = design.name,
                 reading = readVariant(base, design.id, look, {}, whole.stage(place * part, (place + 1) * part))] {
                    m_table->showReading(place, reading);
                    if (!look.isEmpty() && !reading.isInLook)
                        addNote(QString("“%1” has no such look, and is read as listed.").arg(name));
                });
        }
        run.deliver([this] { endReading({}); });
    });
}

void VariantDialog::endReading(const QString& note)
{
    m_work->stop();
    m_progress->hide();
    m_stop->hide();
    addNote(note);
}

void VariantDialog::addNote(const QString& note)
{
    m_notes->setText((m_notes->text() + ' ' + note).trimmed());
}

} // namespace lampwright
