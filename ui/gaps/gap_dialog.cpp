#include "ui/gaps/gap_dialog.h"

#include "render/formats/links.h"
#include "render/scene/file_properties.h"
#include "render/scene/open_gaps.h"
#include "ui/widgets/options_dialog.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QListWidget>
#include <QPushButton>

namespace lampwright {
namespace {

using Replacements = std::vector<std::pair<FileLink, FileLink>>;

/// A file that is still not there is left as it is.
Replacements freshLinks(const Scene& scene, const std::vector<OpenGap>& gaps, const Progress& progress)
{
    Replacements links;
    const auto read = [&](const FileLink& link, PropertyKind kind) {
        if (std::ranges::count(gaps, link.path, &OpenGap::path) > 0 && QFileInfo::exists(link.path) &&
            std::ranges::count(links, link, &Replacements::value_type::first) == 0)
            links.emplace_back(link, readAgain(link, kind, progress));
    };
    for (const Object& object : scene.objects)
        read(object.model, PropertyKind::Model);
    for (const Property<Light>& property : propertiesOf<Light>())
        if (isFileKind(property.kind))
            for (const Light& light : scene.lights)
                read(std::get<FileLink>(property.get(light)), property.kind);
    return links;
}

void readFilesAgain(Workbench& workbench, const std::vector<OpenGap>& gaps)
{
    workbench.jobs().runForScene(
        "Reading the files again",
        [scene = workbench.document().scene(), gaps](const Progress& progress) {
            return freshLinks(scene, gaps, progress);
        },
        [&workbench](const Replacements& changes) {
            Document& document = workbench.document();
            document.showBase(); // Finding a file is no change for a cue to record.
            document.edit("Read Files Again", [&](Scene& scene) {
                visitLinks(scene, [&](FileLink& link) {
                    if (const auto found = std::ranges::find(changes, link, &Replacements::value_type::first);
                        found != changes.end())
                        link = found->second;
                });
            });
            for (const auto& [before, after] : changes)
                if (before.isMissing())
                    workbench.dismissWarningsAbout(QFileInfo(before.path).fileName());
            workbench.say(openGapsOf(document.scene()).empty() ? "All files are now whole."
                                                               : "Something is still unread.");
        });
}

class GapDialog : public OptionsDialog {
public:
    explicit GapDialog(Workbench& workbench);

    void accept() override;

private:
    void addRows(const std::vector<OpenGap>& gaps, Qt::CheckState state);
    void showCurrent();

    Workbench& m_workbench;
    std::vector<OpenGap> m_gaps;
    QListWidget* m_list = new QListWidget;
};

GapDialog::GapDialog(Workbench& workbench) : OptionsDialog(&workbench, "Review Files", "OK"), m_workbench(workbench)
{
    m_list->setObjectName("gapList");
    m_list->setAccessibleName("What could not be read");
    m_list->setWordWrap(true);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setSpacing(2);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    addRows(openGapsOf(workbench.document().scene()), Qt::Unchecked);
    addRows(acceptedGapsOf(workbench.document().scene()), Qt::Checked);
    m_list->setCurrentRow(0);
    QLabel* advice =
        plainLabel(m_gaps.empty() ? "Nothing that could change a reading is missing, left out or guessed."
                                  : "Each of these could change the readings. Put a missing file back and read it "
                                    "again, give the surface a finish, or tick it to accept the scene as it is.");
    advice->setWordWrap(true);
    form().addRow(advice);
    form().addRow(m_list);

    auto* buttons = new QHBoxLayout;
    const auto addButton = [&](const QString& text, const char* name, const std::function<void()>& run) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setAutoDefault(false);
        button->setEnabled(!m_gaps.empty());
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, run] {
            accept();
            run();
        });
    };
    addButton("&Read Files Again", "readAgain", [this] { readFilesAgain(m_workbench, m_gaps); });
    addButton("&Show in Properties", "showGap", [this] { showCurrent(); });
    buttons->addStretch();
    form().addRow(buttons);
    resize(600, 360);
}

void GapDialog::addRows(const std::vector<OpenGap>& gaps, Qt::CheckState state)
{
    for (const OpenGap& gap : gaps) {
        m_gaps.push_back(gap);
        auto* row = new QListWidgetItem(gap.text(), m_list);
        if (gap.isWholeFile)
            row->setText(gap.text() + " Relink it, or switch off what uses it.");
        else
            row->setCheckState(state);
    }
}

void GapDialog::showCurrent()
{
    const OpenGap& gap = m_gaps[std::max(m_list->currentRow(), 0)];
    m_workbench.document().select({gap.user});
    m_workbench.document().pickSurface({gap.user, {}, gap.material});
    bringForward(m_workbench.findChild<QDockWidget*>("Properties"));
}

void GapDialog::accept()
{
    m_workbench.document().edit("Review Files", [this](Scene& scene) {
        for (int row = 0; row < m_list->count(); ++row) {
            const QString text = m_gaps[row].text();
            if (m_list->item(row)->checkState() != Qt::Checked)
                scene.accepted.removeAll(text);
            else if (!scene.accepted.contains(text))
                scene.accepted << text;
        }
    });
    OptionsDialog::accept();
}

} // namespace

void reviewGaps(Workbench& workbench)
{
    GapDialog(workbench).exec();
}

} // namespace lampwright
