#include "ui/project/show_export.h"

#include "render/formats/files.h"
#include "render/formats/film_encoder.h"
#include "render/formats/show_writer.h"
#include "render/raster/show_renderer.h"
#include "render/scene/playback.h"
#include "render/scene/shots.h"
#include "render/scene/words.h"
#include "ui/project/camera_choice.h"
#include "ui/project/project.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/options_dialog.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QComboBox>
#include <QDir>
#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace lampwright {
namespace {

struct ShowChoice {
    FileType type;
    ivec2 size;
    ShowOptions options;
    bool hasBounce;
};

class ShowDialog : public OptionsDialog {
public:
    ShowDialog(QWidget* parent, CameraChoice& shot, double length, const QSize& viewSize, bool hasBounce)
        : OptionsDialog(parent, "Export Show", "Export…")
    {
        if (canEncodeFilms())
            m_format->addItem("MP4 film", filmSuffix);
        m_format->addItem("Numbered PNG frames", "png");
        m_format->addItem("Numbered JPEG frames", "jpg");
        m_format->addItem("Numbered EXR frames, linear", "exr");
        for (const auto& [name, size] : {std::pair{"HD", QSize(1280, 720)},
                                         {"Full HD", {1920, 1080}},
                                         {"4K", {3840, 2160}},
                                         {"Preview", {640, 360}},
                                         {"As the viewport", viewSize}})
            m_size->addItem(QString("%1  (%2 × %3)").arg(name).arg(size.width()).arg(size.height()), size);
        if (hasBounce)
            m_engine->addItem("As in the viewport", Bounced);
        m_engine->addItem(hasBounce ? "Without bounce, and much quicker" : "As in the viewport", Direct);
        m_engine->addItem("Path-traced, and much slower", Traced);

        m_rate->setRange(1, 240);
        m_rate->setValue(24);
        m_rate->setDecimals(3);
        m_rate->setSuffix(" frames a second");
        for (QDoubleSpinBox* field : {m_from, m_to}) {
            field->setRange(0, 36000);
            field->setSuffix(" s");
        }
        m_to->setValue(std::ceil(100 * length) / 100);
        for (QDoubleSpinBox* field : {m_rate, m_from, m_to}) {
            field->setButtonSymbols(QAbstractSpinBox::NoButtons);
            connect(field, &QDoubleSpinBox::valueChanged, this, [this] { countFrames(); });
        }
        shot.addTo(*this);
        addField("&Format", "format", m_format);
        addField("&Size", "size", m_size);
        addField("&Quality", "engine", m_engine);
        addField("&Rate", "rate", m_rate);
        addField("Fr&om", "from", m_from);
        addField("&To", "to", m_to);
        addField({}, "count", m_count);
        if (!canEncodeFilms())
            form().addRow(plainLabel("Install ffmpeg to export a film.", "muted"));
        countFrames();
    }

    ShowChoice choice() const
    {
        const QString suffix = m_format->currentData().toString();
        const QSize size = m_size->currentData().toSize();
        const int engine = m_engine->currentData().toInt();
        return {{suffix.toUpper(), {suffix}},
                {size.width(), size.height()},
                {.frames = frames(), .isTraced = engine == Traced, .tracing = {.forTheEye = suffix != "exr"}},
                engine == Bounced};
    }

private:
    enum Engine { Bounced, Direct, Traced };

    void addField(const QString& label, const char* name, QWidget* field)
    {
        field->setObjectName(name);
        form().addRow(label, field);
    }

    /// The last is not before the range's end, so that the last fade is seen to finish.
    FrameRange frames() const
    {
        const double rate = m_rate->value();
        return {qRound(m_from->value() * rate), static_cast<int>(std::ceil(m_to->value() * rate - 1e-6)), rate};
    }

    void countFrames()
    {
        const FrameRange range = frames();
        const bool isInOrder = m_from->value() <= m_to->value();
        acceptButton().setEnabled(isInOrder);
        m_count->setText(
            isInOrder ? QString("%1, %2 to %3").arg(counted(range.count(), "frame")).arg(range.first).arg(range.last)
                      : "It must not end before it starts.");
    }

    QComboBox* m_format = new QComboBox;
    QComboBox* m_size = new QComboBox;
    QComboBox* m_engine = new QComboBox;
    QDoubleSpinBox* m_rate = new QDoubleSpinBox;
    QDoubleSpinBox* m_from = new QDoubleSpinBox;
    QDoubleSpinBox* m_to = new QDoubleSpinBox;
    QLabel* m_count = plainLabel({}, "muted");
};

/// The file dialog has asked only about the name that was typed.
bool mayReplaceFrames(QWidget* parent, const QString& typed, const QStringList& paths)
{
    const auto taken =
        std::ranges::count_if(paths, [&](const QString& path) { return path != typed && QFileInfo::exists(path); });
    return taken == 0 || ask(parent, QString("Replace %1?").arg(counted(taken, "frame")),
                             "Pictures with these names and numbers are already in that folder.",
                             {{"Cancel", QMessageBox::RejectRole}, {"Replace", QMessageBox::DestructiveRole}}) ==
                             QMessageBox::DestructiveRole;
}

void exportShow(Workbench& workbench, const Project& project)
{
    const Viewport& viewport = workbench.viewport();
    const Scene base = workbench.document().baseScene();
    CameraChoice shot(viewport, nullptr);
    ShowDialog dialog(&workbench, shot, showLength(base), viewport.size() * viewport.devicePixelRatioF(),
                      viewport.request().showsBounce());
    const std::optional<Scene> agreed =
        dialog.exec() == QDialog::Accepted ? project.agreedScene(base, Taking::Images) : std::nullopt;
    if (!agreed)
        return;
    const ShowChoice choice = dialog.choice();
    const FrameRange frames = choice.options.frames;
    const QString path = askSavePath(&workbench, "Export Show", {choice.type}, project.suggestedPath());
    if (path.isEmpty())
        return;
    const QStringList paths = showPaths(path, frames);
    if (!mayReplaceFrames(&workbench, path, paths))
        return;

    FrameRequest request{.scene = *agreed, .size = choice.size, .bounce = choice.hasBounce};
    if (const NamedCamera* camera = shot.camera()) {
        request.scene.camera = cameraOf(*camera);
        request.size = pictureSizeOf(*camera, std::min(choice.size.x, choice.size.y));
    }
    workbench.jobs().runExport(
        "Exporting " + QFileInfo(path).fileName(),
        [renderer = std::make_shared<ShowRenderer>(choice.options), path, frames, request](const Progress& progress) {
            ShowWriter writer(request.scene, path, frames, progress.stop);
            renderer->render(request, std::bind_front(&ShowWriter::add, &writer), progress);
            writer.finish();
            return frames.count();
        },
        [&workbench, paths](int count) {
            workbench.say(QString("Exported %1 %2 %3")
                              .arg(counted(count, "frame"), paths.size() == 1 ? "to" : "from",
                                   QDir::toNativeSeparators(paths[0])));
        });
}

} // namespace

void installShowExport(Workbench& workbench, const Project& project)
{
    QAction* action = workbench.addCommand(MenuSection::FileExport,
                                           {"Export Sho&w…", {}, {}, "Plays the cues into a film or numbered frames."},
                                           [&workbench, &project] { exportShow(workbench, project); });
    const auto follow = [action, &document = workbench.document()] {
        action->setEnabled(!document.scene().cues.empty());
    };
    QObject::connect(&workbench.document(), &Document::sceneChanged, action, follow);
    follow();
}

} // namespace lampwright
