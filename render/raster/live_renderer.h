#pragma once

#include "render/raster/frame.h"

#include <QObject>

namespace lampwright {

/// Runs the viewport engine on a thread of its own, so that no frame, upload or shader compile holds up the window.
/// Create it on the GUI thread.
class LiveRenderer : public QObject {
    Q_OBJECT

public:
    explicit LiveRenderer(QObject* parent = nullptr);
    ~LiveRenderer() override;

    /// Replaces any request that is still waiting, and returns its number.
    std::uint64_t request(FrameRequest request);
    /// Makes frames carry their linear pictures, which slows them.
    void keepPictures(bool keeps);

signals:
    /// One or more for the latest request, ever finer, the last being Refined unless it is `interacting`.
    void frameReady(const lampwright::Frame& frame);
    /// Nothing is left to do for that request.
    void idle(const std::uint64_t& request);
    /// There is no OpenGL 4.1, or the picture is too large for it.
    void failed(const QString& message);

private:
    class Worker;
    std::unique_ptr<Worker> m_worker;
};

} // namespace lampwright
