#pragma once

#include "render/raster/frame.h"

class QComboBox;
class QSpinBox;

namespace lampwright {

class OptionsDialog;
class Viewport;

/// Which camera an export takes, as a row of its dialog. There is no row where the scene has no named camera.
class CameraChoice {
public:
    /// It starts at the camera that is looked through or, without one, at `usual`, which may be null.
    CameraChoice(const Viewport& viewport, const NamedCamera* usual);

    /// It must outlive the dialog.
    void addTo(OptionsDialog& dialog);
    /// Keeps a picture's size in the shape of the chosen frame, and offers presets of that shape. After addTo().
    void shape(QComboBox* presets, QSpinBox* width, QSpinBox* height);

    /// Calls that now, and whenever another camera is chosen. After addTo().
    void follow(const std::function<void()>& changed) const;

    /// Null for the working view.
    const NamedCamera* camera() const;
    /// Gives a request that was made from the viewport's the chosen camera.
    void applyTo(FrameRequest& request) const;

private:
    std::vector<NamedCamera> m_cameras;
    Camera m_workingView;
    Id m_viewed = 0;
    Id m_chosen = 0;
    QComboBox* m_box = nullptr;
    bool m_isShaping = false;
};

} // namespace lampwright
