#include "ui/project/camera_choice.h"

#include "render/scene/shots.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/options_dialog.h"

#include <QComboBox>
#include <QFormLayout>
#include <QScopedValueRollback>
#include <QSpinBox>

namespace lampwright {
namespace {

using SizePresets = std::vector<std::pair<QString, QSize>>;

QSize framedSize(const NamedCamera& camera, int shorterSide, int longestSide)
{
    const double longer = std::max(aspectOf(camera), 1 / aspectOf(camera));
    const ivec2 size = pictureSizeOf(camera, std::min(shorterSide, static_cast<int>(longestSide / longer)));
    return {size.x, size.y};
}

SizePresets framedPresets(const NamedCamera& camera, int longestSide)
{
    SizePresets presets;
    for (const auto& [name, side] : {std::pair{"Small", 720}, {"Medium", 1080}, {"Large", 2160}, {"Print", 4000}}) {
        const QSize size = framedSize(camera, side, longestSide);
        presets.emplace_back(QString("%1  (%2 × %3)").arg(name).arg(size.width()).arg(size.height()), size);
    }
    return presets;
}

} // namespace

CameraChoice::CameraChoice(const Viewport& viewport, const NamedCamera* usual)
    : m_cameras(viewport.toolContext().scene.cameras),
      m_workingView(viewport.toolContext().scene.camera),
      m_viewed(viewport.viewedCamera() ? viewport.viewedCamera()->id : 0),
      m_chosen(m_viewed || !usual ? m_viewed : usual->id)
{
}

void CameraChoice::addTo(OptionsDialog& dialog)
{
    if (m_cameras.empty())
        return;
    m_box = new QComboBox;
    m_box->setObjectName("camera");
    m_box->addItem("Working view", QVariant::fromValue(Id(0)));
    for (const NamedCamera& listed : m_cameras)
        m_box->addItem(listed.name, QVariant::fromValue(listed.id));
    m_box->setCurrentIndex(m_box->findData(QVariant::fromValue(m_chosen)));
    QObject::connect(m_box, &QComboBox::currentIndexChanged, m_box,
                     [this] { m_chosen = m_box->currentData().value<Id>(); });
    dialog.form().addRow("Ca&mera", m_box);
}

void CameraChoice::shape(QComboBox* presets, QSpinBox* width, QSpinBox* height)
{
    if (!m_box)
        return;
    for (QSpinBox* field : {width, height}) {
        QObject::connect(field, &QSpinBox::valueChanged, field, [this, field, width, height](int pixels) {
            if (m_isShaping || !camera())
                return;
            const QScopedValueRollback shaping(m_isShaping, true);
            const double ratio = field == width ? 1 / aspectOf(*camera()) : aspectOf(*camera());
            (field == width ? height : width)->setValue(qRound(pixels * ratio));
        });
    }
    SizePresets free;
    for (int i = 0; i < presets->count(); ++i)
        free.emplace_back(presets->itemText(i), presets->itemData(i).toSize());
    const auto reshape = [=, this, most = width->maximum(), usual = QSize(width->value(), height->value())] {
        const QScopedValueRollback shaping(m_isShaping, true);
        const NamedCamera* chosen = camera();
        presets->clear();
        for (const auto& [text, preset] : chosen ? framedPresets(*chosen, most) : free)
            presets->addItem(text, preset);
        const QSize largest = chosen ? framedSize(*chosen, most, most) : QSize(most, most);
        const QSize size = chosen ? framedSize(*chosen, std::min(usual.width(), usual.height()), most) : usual;
        width->setMaximum(largest.width());
        height->setMaximum(largest.height());
        width->setValue(size.width());
        height->setValue(size.height());
        presets->setCurrentIndex(presets->findData(size));
    };
    follow(reshape);
}

void CameraChoice::follow(const std::function<void()>& changed) const
{
    if (m_box)
        QObject::connect(m_box, &QComboBox::currentIndexChanged, m_box, changed);
    changed();
}

const NamedCamera* CameraChoice::camera() const
{
    return findById(m_cameras, m_chosen);
}

void CameraChoice::applyTo(FrameRequest& request) const
{
    const std::optional<double> onScreen = request.scene.camera.exposure;
    if (const NamedCamera* chosen = camera())
        request.scene.camera = cameraOf(*chosen);
    else if (m_viewed)
        request.scene.camera = m_workingView;
    if (m_chosen == m_viewed && !request.scene.camera.exposure)
        request.scene.camera.exposure = onScreen;
}

} // namespace lampwright
