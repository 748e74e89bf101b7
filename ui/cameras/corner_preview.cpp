#include "ui/cameras/corner_preview.h"

#include "render/scene/shots.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/viewport.h"

#include <QMouseEvent>

namespace lampwright {

CornerPreview::CornerPreview(Document& document, Viewport& viewport, QObject* parent)
    : QObject(parent), m_document(document), m_viewport(viewport)
{
    setObjectName("cornerPreview");
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, &CornerPreview::request);
    connect(&viewport, &Viewport::requested, this, &CornerPreview::request);
    connect(&document, &Document::selectionChanged, this, &CornerPreview::request);
    connect(&document, &Document::gestureChanged, this, &CornerPreview::request);
    connect(&document, &Document::sceneReset, this, [this] { m_frame = {}; });
    connect(&viewport, &Viewport::aboutToPaint, this, &CornerPreview::draw);
    viewport.installEventFilter(this);
}

void CornerPreview::setEnabled(bool enabled)
{
    m_renderer = enabled ? std::make_unique<LiveRenderer>() : nullptr;
    m_request = {};
    m_frame = {};
    m_awaited = 0;
    if (m_renderer) {
        connect(m_renderer.get(), &LiveRenderer::frameReady, this, &CornerPreview::show);
        connect(m_renderer.get(), &LiveRenderer::failed, this, [this] { m_awaited = 0; });
    }
    request();
    m_viewport.update();
}

const NamedCamera* CornerPreview::shownCamera() const
{
    return m_renderer && !m_viewport.viewedCamera() ? m_viewport.cameraInHand() : nullptr;
}

QRectF CornerPreview::place() const
{
    constexpr double margin = 12;
    const NamedCamera* camera = shownCamera();
    if (!camera)
        return {};
    const dvec2 view(m_viewport.width(), m_viewport.height());
    const dvec2 scales = dvec2(0.3, 0.4) * view / camera->sensor;
    const dvec2 size = max(round(camera->sensor * std::min(scales.x, scales.y)), 8.0);
    return {view.x - margin - size.x, view.y - margin - size.y, size.x, size.y};
}

void CornerPreview::request()
{
    const NamedCamera* camera = shownCamera();
    if (!camera || m_awaited != 0 || m_rest.isActive())
        return;
    const FrameRequest& main = m_viewport.request();
    const QSize pixels = (place().size() * m_viewport.devicePixelRatio()).toSize();
    FrameRequest wanted{.scene = main.scene,
                        .size = {pixels.width(), pixels.height()},
                        .interacting = m_document.inGesture(),
                        .bounce = main.bounce,
                        .workLight = main.workLight};
    wanted.scene.camera = cameraOf(*camera);
    if (wanted == m_request)
        return;
    m_request = wanted;
    m_awaited = m_renderer->request(std::move(wanted));
    m_sinceRequest.start();
}

void CornerPreview::show(const Frame& frame)
{
    constexpr qint64 longestRest = 500; // Milliseconds.
    m_frame = frame;
    m_viewport.update();
    if (frame.request == m_awaited) {
        m_awaited = 0;
        m_rest.start(static_cast<int>(std::min(3 * m_sinceRequest.elapsed(), longestRest)));
    }
}

void CornerPreview::draw(Overlay& overlay) const
{
    const NamedCamera* camera = shownCamera();
    if (!camera || m_frame.isEmpty())
        return;
    const QRectF picture = place();
    const QRectF edge = picture.adjusted(-0.5, -0.5, 0.5, 0.5);
    overlay.stroke(std::vector<dvec2>{{edge.left(), edge.top()},
                                      {edge.right(), edge.top()},
                                      {edge.right(), edge.bottom()},
                                      {edge.left(), edge.bottom()},
                                      {edge.left(), edge.top()}},
                   {faded(theme::text, 0.8), 1});
    overlay.inset(m_frame, picture);
    overlay.label({edge.right(), edge.top() - 4}, camera->name, theme::text, Qt::AlignRight | Qt::AlignBottom);
}

bool CornerPreview::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::MouseButtonPress || m_frame.isEmpty() || m_document.inGesture())
        return false;
    const auto& mouse = *static_cast<QMouseEvent*>(event);
    const NamedCamera* camera = shownCamera();
    if (!camera || mouse.button() != Qt::LeftButton || !place().contains(mouse.position()))
        return false;
    m_viewport.lookThrough(camera->id);
    return true;
}

} // namespace lampwright
