#include "ui/meters/aperture_button.h"

#include "render/design/exposure.h"
#include "render/scene/flash.h"
#include "render/scene/rounding.h"
#include "render/scene/shots.h"
#include "ui/viewport/shot_view.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

namespace lampwright {

ApertureButton::ApertureButton(Workbench& workbench) : m_workbench(workbench)
{
    setObjectName("meters.setAperture");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setToolTip("Exposes the camera for this meter's mean, at the camera's own shutter and ISO.");
    hide();
    connect(this, &QPushButton::clicked, this, [this] {
        if (const std::optional<NamedCamera> camera = metered())
            m_workbench.document().edit("Set Aperture", replacingCamera(*camera));
    });
    connect(&workbench.document(), &Document::sceneChanged, this, &ApertureButton::refresh);
    connect(&workbench.viewport(), &Viewport::viewedItemChanged, this, &ApertureButton::refresh);
}

void ApertureButton::offer(double lux, double flashLux, bool isSettled, double seconds)
{
    m_lux = lux;
    m_flashLux = flashLux;
    m_isSettled = isSettled;
    m_seconds = seconds;
    refresh();
}

void ApertureButton::refresh()
{
    // The ends of what lenses are made with.
    constexpr double widest = 0.7;
    constexpr double narrowest = 128;
    const std::optional<NamedCamera> camera = metered();
    if (parentWidget())
        setVisible(camera.has_value());
    if (!camera)
        return;
    const QString name = fontMetrics().elidedText(camera->name, Qt::ElideRight, 80).replace('&', "&&");
    const QString shutter = shutterText(camera->shutter.value_or(m_seconds));
    const bool isPossible = camera->fNumber >= widest && camera->fNumber <= narrowest;
    setEnabled(m_isSettled && isPossible);
    setText(isPossible
                ? QString("Set “%1” to %2 at %3").arg(name, apertureText(camera->fNumber), shutter)
                : QString("Too %1 for “%2” at %3").arg(camera->fNumber < widest ? "dark" : "bright", name, shutter));
}

std::optional<NamedCamera> ApertureButton::metered() const
{
    const NamedCamera* inHand = m_workbench.viewport().cameraInHand();
    if (!inHand)
        return {};
    NamedCamera camera = *inHand;
    camera.shutter = camera.shutter.value_or(m_seconds);
    const double lux = luxAtShutter(m_lux, m_flashLux, *camera.shutter);
    camera.fNumber = lux > 0 ? roundedToStep(fNumber(lux, camera.iso, *camera.shutter), 0.1) : 0;
    return camera;
}

} // namespace lampwright
