#include "ui/project/report_export.h"

#include "render/report/report.h"
#include "ui/project/camera_choice.h"
#include "ui/project/project.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/options_dialog.h"
#include "ui/window/workbench.h"

#include <QComboBox>
#include <QDir>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

namespace lampwright {
namespace {

constexpr const char* reportAuthorKey = "report/author";
constexpr const char* reportLogoKey = "report/logo";
constexpr const char* reportPaperKey = "report/paper";

/// The author, logo and paper are the user's own, and outlast the project.
ReportOptions usualReportOptions()
{
    const QSettings settings;
    const Paper local = QLocale().measurementSystem() == QLocale::ImperialUSSystem ? Paper::Letter : Paper::A4;
    const int paper = settings.value(reportPaperKey, static_cast<int>(local)).toInt();
    return {.author = settings.value(reportAuthorKey).toString(),
            .logo = settings.value(reportLogoKey).toString(),
            .paper = static_cast<Paper>(std::clamp(paper, 0, static_cast<int>(Paper::A3)))};
}

/// Returns the field that holds the path.
const QLineEdit* addLogoRow(OptionsDialog& dialog, const QString& path)
{
    auto* field = new QLineEdit(QDir::toNativeSeparators(path));
    field->setObjectName("logo");
    field->setPlaceholderText("None");
    field->setClearButtonEnabled(true);
    auto* choose = new QPushButton("Choose…");
    choose->setAutoDefault(false);
    QObject::connect(choose, &QPushButton::clicked, field, [&dialog, field] {
        const QString chosen =
            askOpenPath(&dialog, "Choose a Logo", {{"Pictures", {"png", "jpg", "jpeg", "svg"}}}, field->text());
        if (!chosen.isEmpty())
            field->setText(QDir::toNativeSeparators(chosen));
    });
    auto* row = new QHBoxLayout;
    row->addWidget(field);
    row->addWidget(choose);
    auto* label = new QLabel("&Logo");
    label->setBuddy(field);
    dialog.form().addRow(label, row);
    return field;
}

/// Starts from `options`, and changes them unless the user cancels.
bool askReportOptions(Workbench& workbench, const Project& project, const QString& title, bool hasPicture,
                      ReportOptions& options)
{
    CameraChoice shot(workbench.viewport(), workbench.viewport().cameraInHand());
    OptionsDialog dialog(&workbench, title, "Export…");
    const auto addText = [&](const QString& label, const char* name, const QString& text) {
        auto* field = new QLineEdit(text);
        field->setObjectName(name);
        dialog.form().addRow(label, field);
        return field;
    };
    const auto addChoice = [&](const QString& label, const char* name, const QStringList& choices, int chosen) {
        auto* box = new QComboBox;
        box->setObjectName(name);
        box->addItems(choices);
        box->setCurrentIndex(chosen);
        dialog.form().addRow(label, box);
        return box;
    };
    QLineEdit* name = addText("&Title", "title", options.title);
    name->setPlaceholderText(project.origin().name);
    const QLineEdit* client = addText("Prepared &for", "client", options.client);
    const QLineEdit* author = addText("Prepared &by", "author", options.author);
    const QLineEdit* logo = addLogoRow(dialog, options.logo);
    const QComboBox* paper = addChoice("&Paper", "paper", {"A4", "US Letter", "A3"}, static_cast<int>(options.paper));

    const ReportOptions usual;
    const std::array<std::pair<ivec2, int>, 3> pictures{{{usual.pictureSize / 2, usual.pictureSamples / 2},
                                                         {usual.pictureSize, usual.pictureSamples},
                                                         {usual.pictureSize * 3 / 2, usual.pictureSamples * 6}}};
    const auto last = std::ranges::find(pictures, std::pair(options.pictureSize, options.pictureSamples));
    QComboBox* picture = addChoice("Pi&cture", "picture", {"Draft", "Good", "Fine, and much slower"},
                                   static_cast<int>(last - pictures.begin()));
    dialog.form().setRowVisible(picture, hasPicture);
    if (hasPicture)
        shot.addTo(dialog);
    dialog.setMinimumWidth(420);
    if (dialog.exec() != QDialog::Accepted)
        return false;

    options.title = name->text();
    options.camera = shot.camera() ? shot.camera()->name : QString();
    options.client = client->text();
    options.author = author->text();
    options.logo = QDir::fromNativeSeparators(logo->text());
    options.paper = static_cast<Paper>(paper->currentIndex());
    std::tie(options.pictureSize, options.pictureSamples) = pictures[picture->currentIndex()];
    QSettings settings;
    settings.setValue(reportAuthorKey, options.author);
    settings.setValue(reportLogoKey, options.logo);
    settings.setValue(reportPaperKey, paper->currentIndex());
    return true;
}

void startReport(Workbench& workbench, const Project& project, const QString& noun, const FileType& type,
                 ReportOptions options)
{
    const Scene& shown = workbench.document().scene();
    const std::optional<Scene> agreed =
        type.suffixes.front() == "pdf" ? project.agreedScene(shown, Taking::Images) : shown;
    if (!agreed)
        return;
    const QString path =
        askSavePath(&workbench, "Export " + noun, {type}, project.suggestedPath() + ' ' + noun.toLower());
    if (path.isEmpty())
        return;
    options.cueTime = workbench.document().time();
    options.look = workbench.document().shownLookName();
    options.date = QDate::currentDate();
    if (options.title.isEmpty())
        options.title = project.origin().name;
    workbench.jobs().runExport(
        "Exporting " + QFileInfo(path).fileName(),
        [scene = *agreed, base = workbench.document().baseScene(), path, options](const Progress& progress) {
            return writeReport(scene, base, path, options, progress);
        },
        [&workbench, path](const ReportReadings&) { workbench.say("Exported " + QDir::toNativeSeparators(path)); });
}

} // namespace

void installReportExport(Workbench& workbench, const Project& project)
{
    const auto options = std::make_shared<ReportOptions>(usualReportOptions());
    // One project's client must not turn up on the next one's report.
    QObject::connect(&workbench.document(), &Document::sceneReset, &workbench,
                     [options] { *options = usualReportOptions(); });
    const auto add = [&](const MenuEntry& entry, const QString& noun, const FileType& type, bool isSetupSheet = false) {
        workbench.addCommand(MenuSection::FileExport, entry, [=, &workbench, &project] {
            finishTyping();
            options->isSetupSheet = isSetupSheet;
            const QString suffix = type.suffixes.front();
            if (suffix == "csv" || askReportOptions(workbench, project, "Export " + noun, suffix == "pdf", *options))
                startReport(workbench, project, noun, type, *options);
        });
    };
    add({"Export Repor&t…",
         "",
         {"Ctrl+P"},
         "A PDF for the client: view, rooms, plot, parts list, schedule and meters."},
        "Report", {"PDF", {"pdf"}});
    add({"Export Setup Sheet…", "", {}, "One page that an assistant can build the shot from."}, "Setup Sheet",
        {"PDF", {"pdf"}}, true);
    add({"Export &Light Plot…", "", {}, "The plan to scale, as SVG."}, "Light Plot", {"SVG", {"svg"}});
    add({"Export Sc&hedule…", "", {}, "A row for each light, as CSV."}, "Schedule", {"CSV", {"csv"}});
}

} // namespace lampwright
