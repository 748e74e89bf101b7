#pragma once

#include "render/raster/live_renderer.h"
#include "ui/viewport/viewport.h"

namespace lampwright {

/// "Base scene" for 0, or else the cue's or look's name in quotes.
QString lookName(const Scene& scene, Id cue);

/// Shows a second look to the right of a divider that can be dragged across the viewport. The left stays live.
class Wipe : public QObject {
    Q_OBJECT

public:
    Wipe(Document& document, Viewport& viewport, QObject* parent);

    /// A cue, 0 for the base scene, or nothing.
    const std::optional<Id>& look() const { return m_look; }
    void setLook(const std::optional<Id>& look);

signals:
    void lookChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void request();
    void draw(Overlay& overlay) const;

    Document& m_document;
    Viewport& m_viewport;
    std::optional<Id> m_look;
    std::unique_ptr<LiveRenderer> m_renderer;
    FrameRequest m_request;
    Frame m_frame;
    QTimer m_soon;
    double m_divider = 0.5; ///< As a fraction of the width.
    bool m_isDragging = false;
};

} // namespace lampwright
