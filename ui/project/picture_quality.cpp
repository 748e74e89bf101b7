#include "ui/project/picture_quality.h"

#include "render/trace/lens.h"
#include "render/trace/light_layers.h"
#include "ui/widgets/options_dialog.h"
#include "ui/widgets/small_parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSettings>

namespace lampwright {
namespace {

constexpr const char* exportSamplesKey = "export/pictureSamples";

} // namespace

QString roughTimeText(double seconds)
{
    const auto about = [](double count, const char* unit) {
        const double step = count < 12 ? 1 : count < 60 ? 5 : 10;
        return QString("About %1 %2").arg(step * std::round(count / step), 0, 'f', 0).arg(unit);
    };
    if (seconds < 5)
        return "A few seconds";
    if (seconds < 95)
        return about(seconds, "seconds");
    return seconds < 95 * 60 ? about(seconds / 60, "minutes") : about(seconds / 3600, "hours");
}

QualityRows::QualityRows(OptionsDialog& dialog, Scene scene, View view)
    : m_dialog(dialog),
      m_scene(std::move(scene)),
      m_view(view),
      m_quality(new QComboBox),
      m_clear(new QCheckBox("&Clear background (PNG or EXR)")),
      m_layers(new QCheckBox("A &layer for each light or group (EXR)")),
      m_time(plainLabel({})),
      m_work(new LatestWork(dialog.parent()))
{
    m_quality->setObjectName("quality");
    m_clear->setObjectName("clear");
    m_layers->setObjectName("layers");
    m_time->setObjectName("time");
    m_layers->setToolTip("The layers add up to the picture. They need a traced quality.");
    m_time->setWordWrap(true);
    m_time->setAlignment(Qt::AlignTop);
    m_time->setMinimumHeight(2 * m_time->fontMetrics().lineSpacing());

    m_quality->addItem("As in the viewport", 0);
    if (m_scene.shading == Shading::Physical)
        for (const auto& [name, samples] :
             {std::pair{"Draft", 16}, {"Good", usualTracedSamples}, {"Final", 256}, {"Best", 1024}})
            m_quality->addItem(QString("%1  (traced, %2 samples)").arg(name).arg(samples), samples);
    m_quality->setCurrentIndex(std::max(m_quality->findData(QSettings().value(exportSamplesKey).toInt()), 0));

    QFormLayout& form = dialog.form();
    form.addRow("&Quality", m_quality);
    form.addRow("Time", m_time);
    form.addRow(QString(), m_clear);
    form.addRow(QString(), m_layers);
    m_clear->setEnabled(view == View::Lit);
    connect(m_quality, &QComboBox::currentIndexChanged, this, &QualityRows::refresh);
    connect(m_layers, &QCheckBox::toggled, this, &QualityRows::refresh);
    connect(m_work, &LatestWork::failed, this,
            [this](const QString& message) { m_time->setText("Not known: " + message); });
}

QualityRows::~QualityRows()
{
    // A large model may still be being prepared, and the dialog must not wait for that.
    m_work->abandon();
}

void QualityRows::setCamera(const Camera& camera)
{
    m_scene.camera = camera;
    m_trial.reset();
    // Only a traced picture has the depth of field that the shot asks for.
    if (!chosen().samples && Lens(camera, m_size, m_view).isOpen())
        m_quality->setCurrentIndex(std::max(m_quality->findData(usualTracedSamples), 0));
    refresh();
}

void QualityRows::setSize(const QSize& size)
{
    m_size = {size.width(), size.height()};
    refresh();
}

PictureQuality QualityRows::chosen() const
{
    const int samples = m_quality->currentData().toInt();
    return {samples > 0 ? std::optional(samples) : std::nullopt,
            {m_clear->isChecked(), samples > 0 && m_layers->isChecked()}};
}

PictureQuality QualityRows::accepted() const
{
    QSettings().setValue(exportSamplesKey, m_quality->currentData());
    return chosen();
}

void QualityRows::refresh()
{
    const auto [samples, extras] = chosen();
    m_layers->setEnabled(samples.has_value());
    m_dialog.acceptButton().setEnabled(true);
    const auto say = [this](const QString& text) {
        m_work->stop();
        if (m_trial && !m_trial->pace)
            m_trial.reset();
        m_time->setText(text);
    };
    if (!samples)
        return say("Usually seconds. There is no depth of field, and glass bends nothing.");
    try {
        if (extras.hasLayers)
            m_layers->setToolTip(
                QString("%1 layers, which add up to the picture.").arg(LightLayers(m_scene.lights, m_size).count()));
    } catch (const Error& error) {
        m_dialog.acceptButton().setEnabled(false);
        return say("Too many layers: " + error.message() + '.');
    }

    // Another shape shows other things.
    const double aspect = static_cast<double>(m_size.x) / m_size.y;
    if (!m_trial || m_trial->hasLayers != extras.hasLayers || std::abs(aspect / m_trial->aspect - 1) > 0.05) {
        m_trial = {aspect, extras.hasLayers, {}};
        startTrial(extras);
    }
    m_time->setText(m_trial->pace
                        ? roughTimeText(m_trial->pace->secondsFor(m_size, *samples)) + ", going by a short trial."
                        : "Timing a short trial…");
}

void QualityRows::startTrial(const PictureExtras& extras)
{
    const TracedStillOptions options{.forTheEye = !extras.hasLayers, .extras = extras};
    m_work->start([this, scene = m_scene, size = m_size, view = m_view, options](const LatestWork::Run& run) {
        // The viewport may still be refining, which slows the first trials and not the export.
        std::optional<TracingPace> quickest;
        for (int trial = 0; trial < 3; ++trial) {
            const TracingPace pace = tracingPaceOf(scene, size, view, options, {run.stop});
            if (!quickest || pace.sample < quickest->sample)
                quickest = pace;
            run.deliver([this, quickest] {
                m_trial->pace = quickest;
                refresh();
            });
            run.rest(std::chrono::seconds(2));
        }
    });
}

} // namespace lampwright
