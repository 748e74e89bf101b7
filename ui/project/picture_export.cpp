#include "ui/project/picture_export.h"

#include "render/formats/files.h"
#include "render/formats/picture_file.h"
#include "render/raster/still.h"
#include "render/scene/limits.h"
#include "render/trace/traced_still.h"
#include "ui/project/camera_choice.h"
#include "ui/project/picture_quality.h"
#include "ui/project/project.h"
#include "ui/viewport/overlay/legend.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/options_dialog.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QSettings>
#include <QSpinBox>

namespace lampwright {
namespace {

constexpr const char* exportSizeKey = "export/pictureSize";

QSpinBox* pixelCountField(const char* name)
{
    auto* field = new QSpinBox;
    field->setObjectName(name);
    field->setRange(16, 8192);
    field->setSuffix(" px");
    field->setButtonSymbols(QAbstractSpinBox::NoButtons);
    return field;
}

struct PictureChoice {
    QSize size;
    PictureQuality quality;
};

std::optional<PictureChoice> askForPicture(QWidget* parent, CameraChoice& shot, const QSize& viewSize,
                                           const FrameRequest& shown)
{
    OptionsDialog dialog(parent, "Export Picture", "Export…");
    auto* presets = new QComboBox;
    presets->setPlaceholderText("Custom");
    for (const auto& [name, size] : {std::pair{"As the viewport", viewSize},
                                     {"Twice the viewport", 2 * viewSize},
                                     {"HD", {1280, 720}},
                                     {"Full HD", {1920, 1080}},
                                     {"4K", {3840, 2160}},
                                     {"Square", {2048, 2048}},
                                     {"Portrait", {1600, 2000}}})
        presets->addItem(QString("%1  (%2 × %3)").arg(name).arg(size.width()).arg(size.height()), size);
    QSpinBox* width = pixelCountField("width");
    QSpinBox* height = pixelCountField("height");
    for (const auto& [field, other] : {std::pair(width, height), {height, width}})
        QObject::connect(field, &QSpinBox::valueChanged, other, [other](int pixels) {
            other->setValue(std::min<int>(other->value(), limits::picturePixels / pixels));
        });
    const auto chosen = [=] { return QSize(width->value(), height->value()); };
    const auto choose = [=](const QSize& size) {
        width->setValue(size.width());
        height->setValue(size.height());
    };
    for (const QSpinBox* field : {width, height})
        QObject::connect(field, &QSpinBox::valueChanged, presets,
                         [=] { presets->setCurrentIndex(presets->findData(chosen())); });
    QObject::connect(presets, &QComboBox::activated, presets, [=] { choose(presets->currentData().toSize()); });
    const QSize usual = QSettings().value(exportSizeKey, QSize(1920, 1080)).toSize();
    choose(usual);

    shot.addTo(dialog);
    shot.shape(presets, width, height);
    dialog.form().addRow("&Size", presets);
    dialog.form().addRow("&Width", width);
    dialog.form().addRow("&Height", height);
    QualityRows quality(dialog, shown.scene, shown.view);
    shot.follow([&] {
        FrameRequest taken = shown;
        shot.applyTo(taken);
        quality.setCamera(taken.scene.camera);
    });
    for (const QSpinBox* field : {width, height})
        QObject::connect(field, &QSpinBox::valueChanged, &quality, [&] { quality.setSize(chosen()); });
    quality.setSize(chosen());
    dialog.form().addRow(plainLabel("PNG is as on screen. EXR is linear, before exposure.", "muted"));
    if (dialog.exec() != QDialog::Accepted)
        return {};
    // A camera's shape is its own, so only its short side carries over to the working view.
    const int shortSide = std::min(width->value(), height->value());
    QSettings().setValue(exportSizeKey,
                         shot.camera() ? usual.scaled(shortSide, shortSide, Qt::KeepAspectRatioByExpanding) : chosen());
    return PictureChoice{chosen(), quality.accepted()};
}

std::vector<FileType> typesHolding(const PictureExtras& extras)
{
    std::vector<FileType> types{{"PNG", {"png"}}, {"OpenEXR", {"exr"}}, {"JPEG", {"jpg", "jpeg"}}};
    if (extras.isClear)
        types.pop_back();
    return extras.hasLayers ? std::vector{types[1]} : types;
}

void exportPicture(Workbench& workbench, const Project& project)
{
    const Viewport& viewport = workbench.viewport();
    CameraChoice shot(viewport, nullptr);
    const std::optional<PictureChoice> choice =
        askForPicture(&workbench, shot, viewport.size() * viewport.devicePixelRatioF(), viewport.request());
    const std::optional<Scene> agreed =
        choice ? project.agreedScene(viewport.request().scene, Taking::Images) : std::nullopt;
    if (!agreed)
        return;
    const QString path =
        askSavePath(&workbench, "Export Picture", typesHolding(choice->quality.extras), project.suggestedPath());
    if (path.isEmpty())
        return;

    FrameRequest request{.scene = *agreed,
                         .size = {choice->size.width(), choice->size.height()},
                         .view = viewport.request().view,
                         .bounce = viewport.request().showsBounce() || choice->quality.samples.has_value()};
    // Metering a picture of another shape would give another exposure than the one on screen.
    if (!request.scene.camera.exposure && !viewport.frame().isEmpty() && viewport.showsBounce() == request.bounce)
        request.scene.camera.exposure = viewport.frame().display.exposure;
    shot.applyTo(request);
    workbench.jobs().runExport(
        "Exporting " + QFileInfo(path).fileName(),
        [renderer = std::make_shared<StillRenderer>(), request, path,
         quality = choice->quality](const Progress& progress) {
            requireUnused(request.scene, path);
            const bool forTheEye = suffixOf(path) != "exr";
            FinalPicture still =
                quality.samples
                    ? tracedStill(request.scene, request.size, request.view,
                                  {.samples = *quality.samples, .forTheEye = forTheEye, .extras = quality.extras},
                                  progress)
                    : renderer->render(request, {.isClear = quality.extras.isClear}, progress);
            if (forTheEye && request.view != View::Lit)
                still.image =
                    withLegend(still.picture, meteredDisplay(request.view, {}, still.picture), request.bounce);
            progress.report(1);
            writeFinalPicture(path, still);
            return QDir::toNativeSeparators(path);
        },
        [&workbench](const QString& written) { workbench.say("Exported " + written); });
}

} // namespace

void installPictureExport(Workbench& workbench, const Project& project)
{
    const MenuEntry entry{"&Export Picture…", "picture", {"Ctrl+E"}, "The finished view, without gizmos."};
    workbench.addToToolBar(ToolBarSection::File,
                           workbench.addCommand(MenuSection::FileExport, entry,
                                                [&workbench, &project] { exportPicture(workbench, project); }));
}

} // namespace lampwright
