#include "ui/viewport/viewport.h"

#include "render/raster/core_format.h"
#include "render/raster/live_renderer.h"
#include "render/scene/error.h"
#include "render/scene/rigs.h"
#include "render/scene/surfaces.h"
#include "ui/viewport/overlay/presenter.h"
#include "ui/viewport/view_controller.h"

#include <QActionGroup>
#include <QLabel>
#include <QOpenGLContext>
#include <QVBoxLayout>

namespace lampwright {

Viewport::Viewport(Document& document, QWidget* parent)
    : QOpenGLWidget(parent),
      m_document(document),
      m_controller(std::make_unique<ViewController>(document)),
      m_renderer(std::make_unique<LiveRenderer>()),
      m_failure(new QLabel(this)),
      m_toolGroup(new QActionGroup(this))
{
    setFormat(coreFormat());
    setUpdateBehavior(PartialUpdate); // Spares a clear: every paint covers the view.
    setObjectName("viewport");
    setAccessibleName("Viewport");
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMouseTracking(true);
    setMinimumSize(240, 160);

    m_failure->setObjectName("viewportFailure");
    m_failure->setTextFormat(Qt::PlainText);
    m_failure->setAlignment(Qt::AlignCenter);
    m_failure->setWordWrap(true);
    m_failure->setMargin(24);
    m_failure->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored); // Else the docks take the viewport's room.
    m_failure->setAutoFillBackground(true);
    m_failure->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_failure);

    connect(m_renderer.get(), &LiveRenderer::frameReady, this, &Viewport::showFrame);
    connect(m_renderer.get(), &LiveRenderer::failed, this, &Viewport::showFailure);

    makeViewActions();
    makeToolActions();
    connect(m_controller.get(), &ViewController::viewChanged, this, &Viewport::refresh);
    connect(m_controller.get(), &ViewController::viewedItemChanged, this, &Viewport::viewedItemChanged);
    connect(m_controller.get(), &ViewController::overlayChanged, this, &Viewport::repaintOverlay);
    connect(m_controller.get(), &ViewController::feedbackChanged, this,
            [this](const QString& hint, Qt::CursorShape shape) {
                setCursor(shape);
                emit hintChanged(hint);
            });
}

Viewport::~Viewport()
{
    if (context())
        context()->disconnect(this);
    releasePresenter();
}

std::optional<double> Viewport::shownExposure() const
{
    const bool isLit = !m_frame.isEmpty() && m_frame.display.view == View::Lit;
    return isLit ? std::optional(m_frame.display.exposure) : std::nullopt;
}

double Viewport::exposureForNewLights() const
{
    const Scene& scene = toolContext().scene;
    const bool isLit = !surfacesOf(scene).empty() && std::ranges::any_of(scene.lights, &Light::enabled);
    return m_controller->camera().exposure.value_or(isLit ? shownExposure().value_or(rigExposure) : rigExposure);
}

bool Viewport::isSettled() const
{
    return isCurrent() && m_frame.quality == FrameQuality::Refined && canPick();
}

bool Viewport::canPick() const
{
    return m_controller->isReady();
}

bool Viewport::hasFailed() const
{
    return !m_failure->isHidden();
}

dvec3 Viewport::pointAt(const QPointF& position) const
{
    return toolContext().pointAt({position.x(), position.y()});
}

ToolContext Viewport::toolContext() const
{
    return m_controller->context();
}

void Viewport::lookThrough(Id item)
{
    m_controller->lookThrough(item);
}

const NamedCamera* Viewport::viewedCamera() const
{
    return m_controller->viewShot();
}

const NamedCamera* Viewport::cameraInHand() const
{
    return m_controller->cameraInHand();
}

bool Viewport::isSteering() const
{
    return m_controller->steersShot();
}

void Viewport::setSteering(bool steers)
{
    m_controller->setSteering(steers);
}

void Viewport::refresh()
{
    if (!isVisible())
        return;
    const QSize pixels = size() * devicePixelRatio();
    FrameRequest request{.scene = m_document.scene(),
                         .size = {pixels.width(), pixels.height()},
                         .grid = m_gridAction->isChecked() && !viewedCamera(),
                         .interacting = m_controller->isInteracting()};
    request.scene.camera = m_controller->camera();
    emit aboutToRequest(request);
    if (m_requestNumber != 0 && request == m_request)
        return;
    m_request = request;
    m_requestNumber = m_renderer->request(std::move(request));
    holdRepaints();
    repaintOverlay();
    emit requested();
}

void Viewport::showFrame(const Frame& frame)
{
    m_frame = frame;
    if (m_presenter)
        m_failure->hide();
    update();
    emit frameShown();
    m_repaints.open();
    holdRepaints();
}

void Viewport::holdRepaints()
{
    if (m_request.interacting && m_frame.request != m_requestNumber)
        m_repaints.close(window());
}

void Viewport::showFailure(const QString& message)
{
    m_failure->setText(message);
    m_failure->show();
    emit failed();
}

void Viewport::repaintOverlay()
{
    if (m_frame.request == m_requestNumber || m_frame.camera == m_request.scene.camera)
        update();
}

void Viewport::initializeGL()
{
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::releasePresenter);
    try {
        m_presenter = std::make_unique<Presenter>();
    } catch (const Error& error) {
        showFailure(error.message());
    }
}

void Viewport::releasePresenter()
{
    makeCurrent();
    m_presenter.reset();
    doneCurrent();
}

void Viewport::paintGL()
{
    // Moving to another screen changes the pixel ratio without a resize.
    if (const QSize pixels = size() * devicePixelRatio(); m_request.size != ivec2(pixels.width(), pixels.height()))
        QTimer::singleShot(0, this, &Viewport::refresh);
    if (!m_presenter)
        return;
    // The overlay takes the frame's camera, which may be a step behind, so that the two always agree.
    Overlay overlay(Projection(m_frame.camera, {width(), height()}), devicePixelRatio());
    if (!m_frame.isEmpty()) {
        overlay.picture(m_frame);
        emit aboutToPaint(overlay);
        m_controller->draw(overlay, m_request.scene, m_frame.camera);
    }
    m_presenter->present(overlay);
}

void Viewport::resizeEvent(QResizeEvent* event)
{
    m_controller->setSize({width(), height()});
    QOpenGLWidget::resizeEvent(event);
    refresh();
}

} // namespace lampwright
