#include "ui/cues/show_exposure.h"

#include "render/raster/sequence.h"
#include "ui/window/workbench.h"

namespace lampwright {

ShowExposure::ShowExposure(Workbench& workbench, const Wipe& wipe)
    : QObject(&workbench), m_workbench(workbench), m_wipe(wipe)
{
    connect(&workbench.viewport(), &Viewport::aboutToRequest, this, &ShowExposure::apply);
    connect(&workbench.document(), &Document::playheadMoved, this, [this] {
        if (m_held && !m_workbench.document().time())
            m_workbench.viewport().refresh();
    });
}

void ShowExposure::apply(FrameRequest& request)
{
    const Document& document = m_workbench.document();
    const NamedCamera* shot = m_workbench.viewport().viewedCamera();
    if ((shot ? shot->shutter : document.scene().camera.exposure) || (!document.time() && !m_wipe.look())) {
        release();
        return;
    }
    if (!m_held) {
        m_held = m_workbench.viewport().frame().display.exposure;
        FrameRequest whole{.scene = document.baseScene(), .size = request.size};
        if (shot)
            whole.scene.camera = request.scene.camera;
        const auto renderer = std::make_shared<SequenceRenderer>();
        m_metering = m_workbench.jobs().run(
            "Metering the show",
            [renderer, whole](const Progress& progress) { return meteredForShow(whole, *renderer, progress.stop); },
            [this](const Display& display) {
                m_held = display.exposure;
                m_workbench.viewport().refresh();
            });
    }
    request.scene.camera.exposure = m_held;
}

void ShowExposure::release()
{
    m_held.reset();
    m_metering.request_stop();
}

} // namespace lampwright
