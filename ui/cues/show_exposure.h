#pragma once

#include "ui/cues/wipe.h"

#include <stop_token>

namespace lampwright {

class Workbench;

/// In a scene without an exposure of its own, holds one for the whole show while cues are played or compared, since
/// metering each frame would undo every fade. It is the one that `render --frames` uses.
class ShowExposure : public QObject {
public:
    ShowExposure(Workbench& workbench, const Wipe& wipe);

private:
    void apply(FrameRequest& request);
    void release();

    Workbench& m_workbench;
    const Wipe& m_wipe;
    std::optional<double> m_held;
    std::stop_source m_metering;
};

} // namespace lampwright
