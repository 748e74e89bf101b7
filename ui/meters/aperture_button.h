#pragma once

#include "render/scene/named_camera.h"

#include <QPushButton>

namespace lampwright {

class Workbench;

/// Sets the aperture of the camera in hand as a hand-held meter would. It hides while the scene has no camera.
class ApertureButton : public QPushButton {
public:
    explicit ApertureButton(Workbench& workbench);

    /// `seconds` serves a camera that has no shutter of its own. A reading that is not settled sets nothing.
    void offer(double lux, double flashLux, bool isSettled, double seconds);

private:
    void refresh();
    /// Nothing without a camera.
    std::optional<NamedCamera> metered() const;

    Workbench& m_workbench;
    double m_lux = 0;
    double m_flashLux = 0; ///< The part of that which is from flashes.
    bool m_isSettled = false;
    double m_seconds = 1;
};

} // namespace lampwright
