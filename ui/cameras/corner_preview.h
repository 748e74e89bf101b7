#pragma once

#include "render/raster/live_renderer.h"

#include <QElapsedTimer>
#include <QTimer>

namespace lampwright {

class Document;
class Overlay;
class Viewport;

/// The camera in hand, live in the viewport's corner. It has an engine of its own, which rests while only the main
/// view moves, and rests after each picture while lights do. A click on it looks through the camera.
class CornerPreview : public QObject {
public:
    CornerPreview(Document& document, Viewport& viewport, QObject* parent);

    void setEnabled(bool enabled);
    /// Empty while nothing is shown.
    QRectF place() const;
    const Frame& frame() const { return m_frame; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Null where the preview is off, or the main view is that camera's.
    const NamedCamera* shownCamera() const;
    void request();
    void show(const Frame& frame);
    void draw(Overlay& overlay) const;

    Document& m_document;
    Viewport& m_viewport;
    std::unique_ptr<LiveRenderer> m_renderer;
    FrameRequest m_request;
    Frame m_frame;
    std::uint64_t m_awaited = 0; ///< The request whose first frame has not come yet.
    QElapsedTimer m_sinceRequest;
    QTimer m_rest;
};

} // namespace lampwright
