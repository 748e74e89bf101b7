#include "ui/viewport/view_controller.h"

#include "render/scene/item_kinds.h"
#include "render/scene/surfaces.h"
#include "ui/theme.h"
#include "ui/viewport/intent/light_view.h"
#include "ui/viewport/overlay/axis_indicator.h"
#include "ui/viewport/overlay/camera_symbol.h"
#include "ui/viewport/overlay/symbols.h"
#include "ui/viewport/picking.h"
#include "ui/viewport/plan.h"
#include "ui/viewport/shot_view.h"

namespace lampwright {
namespace {

constexpr double dragThreshold = 3; // Pixels.
constexpr int scrollRestMilliseconds = 200;

QString selectionTitle(const Document& document)
{
    const std::vector<Id>& selection = document.selection();
    QString name;
    visitItems(document.scene(), {selection.back()}, [&](const Item& item) { name = item.name; });
    return selection.size() == 1 ? name : QString("%1 and %2 more").arg(name, QString::number(selection.size() - 1));
}

Motion motionFor(const Pointer& pointer, bool isPlainLeftButton)
{
    if (pointer.shift != pointer.control)
        return pointer.shift ? Motion::Pan : Motion::Zoom;
    return pointer.shift || isPlainLeftButton ? Motion::Swivel : Motion::Orbit;
}

} // namespace

ViewController::ViewController(Document& document) : m_document(document)
{
    m_scrollRest.setSingleShot(true);
    m_scrollRest.setInterval(scrollRestMilliseconds);
    connect(&m_scrollRest, &QTimer::timeout, this, &ViewController::endScroll);
    m_staleHover.setSingleShot(true);
    connect(&m_staleHover, &QTimer::timeout, this, &ViewController::refreshHover);
    connect(&m_surfaces, &PickSurfaces::prepared, this, &ViewController::overlayChanged);
    connect(&document, &Document::sceneChanged, this, &ViewController::followScene);
    connect(&document, &Document::gestureChanged, this, [this] {
        m_scrollSteers = false;
        followScene();
    });
    connect(&document, &Document::selectionChanged, this, [this] {
        if (const Light* light = m_viewLight ? context().activeLight() : nullptr)
            lookThrough(light->id);
        if (const std::vector<Id>& ids = m_document.selection();
            !ids.empty() && findById(m_document.scene().cameras, ids.back()))
            m_lastShot = ids.back();
        m_staleHover.start();
        emit overlayChanged();
    });
    connect(&document, &Document::sceneReset, this, [this] {
        m_drag.reset();
        m_navigating = false;
        m_lastTargets.clear();
        setTool(m_tool);
        m_surfaces.dropStale();
        lookThrough(0);
    });
    m_surfaces.prepare(surfacesOf(document.scene()));
}

void ViewController::setTool(Tool* tool)
{
    cancelDrag();
    if (m_tool)
        m_tool->reset();
    m_tool = tool;
    refreshHover();
    emit overlayChanged();
}

void ViewController::setSymbols(bool shown)
{
    m_symbols = shown;
    emit overlayChanged();
}

void ViewController::lookThrough(Id item)
{
    cancelDrag();
    m_viewLight = m_viewShot = 0;
    m_steersShot = false;
    // A sun's place follows the camera until it is pinned.
    if (const Light* found = findById(m_document.scene().lights, item)) {
        const LightFocus focus = context().focusOf(*found);
        m_lastTargets[item] = focus;
        m_viewLight = item;
    } else if (findById(m_document.scene().cameras, item)) {
        m_viewShot = m_lastShot = item;
        m_leftView.emplace(m_document.scene().camera, dvec2(1));
    }
    emit viewedItemChanged();
    emit viewChanged();
    refreshHover();
}

void ViewController::setSteering(bool steers)
{
    cancelDrag();
    m_steersShot = steers && viewShot();
    emit viewedItemChanged();
    emit overlayChanged();
    refreshHover();
}

const NamedCamera* ViewController::cameraInHand() const
{
    const std::vector<NamedCamera>& cameras = m_document.scene().cameras;
    const NamedCamera* camera = findById(cameras, m_viewShot ? m_viewShot : m_lastShot);
    return camera || cameras.empty() ? camera : &cameras.front();
}

Camera ViewController::camera()
{
    const NamedCamera* shot = viewShot();
    return shot ? viewThrough(*shot, m_size) : context().camera;
}

ToolContext ViewController::context()
{
    const Scene& scene = m_document.scene();
    if (viewShot()) {
        // A tool may make a new working view from this camera, and that must not take on the shot's exposure.
        Camera through = viewThrough(*viewShot(), m_size);
        through.exposure = scene.camera.exposure;
        through.whiteBalance = scene.camera.whiteBalance;
        return contextFor(scene, through);
    }
    const Light* light = viewLight();
    return contextFor(scene, light ? cameraOfLight(contextFor(scene, scene.camera), *light) : scene.camera);
}

ToolContext ViewController::navigationContext()
{
    const Scene& scene = m_document.scene();
    return contextFor(scene, viewShot() ? workingViewFrom(camera(), scene.camera) : scene.camera);
}

std::function<Document::Edit(const dvec2& travel)> ViewController::steering(Motion motion, const dvec2& pixel)
{
    const ToolContext view = context();
    if (const Light* light = viewLight())
        return [=, start = *light](const dvec2& travel) {
            return replacing({steered(view, start, motion, pixel, travel)});
        };
    return [=, start = *viewShot()](const dvec2& travel) {
        return replacingCamera(steered(view, start, motion, pixel, travel));
    };
}

ToolContext ViewController::contextFor(const Scene& scene, const Camera& camera)
{
    return {m_document,
            scene,
            m_surfaces.finder(),
            m_lastTargets,
            camera,
            Projection(camera, m_size),
            m_symbols,
            storeyHeights(scene, camera)};
}

void ViewController::press(const Pointer& pointer, Qt::MouseButton button)
{
    if (m_drag) {
        if (button == Qt::RightButton)
            cancelDrag();
        return;
    }
    endScroll();
    m_pointer = m_press = pointer;
    m_button = button;
    m_moved = false;
    m_drag = dragFor(pointer, button);
}

std::unique_ptr<Drag> ViewController::dragFor(const Pointer& pointer, Qt::MouseButton button)
{
    const ToolContext view = context();
    const bool navigates = button != Qt::LeftButton || pointer.alt;
    const Motion motion = motionFor(pointer, !navigates);
    if (isSteering())
        return std::make_unique<EditDrag>(view, steerText(),
                                          [=, steer = steering(motion, pointer.pixel)](const Pointer& now) {
                                              if (now.pixel == pointer.pixel)
                                                  return DragStep{[](Scene&) {}};
                                              return DragStep{steer(now.pixel - pointer.pixel)};
                                          });
    if (navigates) {
        m_navigating = true;
        return navigationDrag(navigationContext(), motion, pointer);
    }
    if (const std::optional<dvec3> axis = indicatorAxisAt(view.projection, pointer.pixel)) {
        const bool isThere = view.camera.orthographic && dot(*axis, view.projection.aim.direction) < -0.999;
        lookFrom(navigationContext(), isThere ? -*axis : *axis);
        return {};
    }
    std::unique_ptr<Drag> drag = m_tool ? m_tool->press(view, pointer) : nullptr;
    return drag ? std::move(drag) : selectionDrag(view, pointer);
}

void ViewController::move(const Pointer& pointer)
{
    m_pointer = pointer;
    if (!m_drag) {
        refreshHover();
        return;
    }
    m_moved = m_moved || distance(pointer.pixel, m_press.pixel) >= dragThreshold;
    if (!m_moved)
        return;
    const QString readout = m_drag->move(pointer);
    show({readout, m_navigating ? Qt::ClosedHandCursor : m_feedback.cursor});
    emit overlayChanged();
}

void ViewController::release(const Pointer& pointer, Qt::MouseButton button)
{
    if (!m_drag || button != m_button)
        return;
    // A modifier that is let go just before the button must not undo its snap.
    if (pointer.pixel != m_pointer.value_or(m_press).pixel)
        move(pointer);
    const std::unique_ptr<Drag> drag = std::move(m_drag);
    m_navigating = false;
    if (m_moved)
        drag->finish();
    else
        drag->click(m_press);
    followScene();
    emit overlayChanged();
}

void ViewController::leave()
{
    m_pointer.reset();
    refreshHover();
}

void ViewController::scroll(Motion motion, const dvec2& pixel, const dvec2& travel)
{
    if (m_drag)
        return;
    m_scrollRest.start();
    if (!isSteering()) {
        m_document.navigate(afterMotion(navigationContext(), motion, pixel, travel));
        return;
    }
    if (!m_scrollSteers)
        m_document.beginGesture(steerText());
    m_scrollSteers = true;
    m_document.preview(steering(motion, pixel)(travel));
}

void ViewController::endScroll()
{
    m_scrollRest.stop();
    if (m_scrollSteers)
        m_document.commitGesture();
    followScene();
}

void ViewController::cancelDrag()
{
    if (const std::unique_ptr<Drag> drag = std::move(m_drag)) {
        m_navigating = false;
        drag->cancel();
        followScene();
        emit overlayChanged();
    }
}

void ViewController::giveToTool(const QKeyEvent& event)
{
    m_tool->key(context(), m_pointer, event);
    refreshHover();
    emit overlayChanged();
}

void ViewController::followScene()
{
    // During a gesture the surfaces stay as they were: nothing is picked from an object that is on the move.
    if (!m_document.inGesture())
        m_surfaces.prepare(surfacesOf(m_document.scene()));
    if (m_viewLight && !viewLight())
        lookThrough(0);
    if (m_viewShot && (!viewShot() || m_leftView != Projection(m_document.scene().camera, dvec2(1)))) {
        // Unlike lookThrough(), this lets the drag that has moved the working view go on.
        m_viewShot = 0;
        m_steersShot = false;
        emit viewedItemChanged();
    }
    emit viewChanged();
    if (!isInteracting())
        m_staleHover.start();
}

ViewController::Feedback ViewController::hoverFeedback()
{
    if (!m_pointer)
        return {};
    if (m_viewLight)
        return {"Drag to aim the light, right-drag to orbit it, Shift-drag to shift it, scroll to move it in and out. "
                "Esc leaves.",
                Qt::SizeAllCursor};
    if (m_steersShot)
        return {"Drag to aim the camera, right-drag to orbit it, Shift-drag to shift it, scroll to move it in and out. "
                "Esc ends.",
                Qt::SizeAllCursor};
    const ToolContext view = context();
    if (const std::optional<dvec3> axis = indicatorAxisAt(view.projection, m_pointer->pixel))
        return {"Click to look along this axis.", Qt::PointingHandCursor, 0, axis};
    if (const QString hint = m_tool ? m_tool->hint(view, *m_pointer) : QString(); !hint.isEmpty())
        return {hint, m_tool->cursor()};
    const Item* item = itemAt(view, m_pointer->pixel);
    QString hint = m_tool ? m_tool->advice() : QString();
    if (hint.isEmpty())
        hint = (item ? QString("Click to select “%1”. ").arg(item->name) : QString("Drag a box to select. ")) +
               (m_viewShot ? "Looking around leaves the shot as it is; Shift+S steers it."
                           : "Right- or Alt-drag orbits; with Shift it pans.");
    return {hint, Qt::ArrowCursor, item ? item->id : 0};
}

void ViewController::refreshHover()
{
    if (!m_drag)
        show(hoverFeedback());
}

void ViewController::show(const Feedback& feedback)
{
    if (std::exchange(m_feedback, feedback) == feedback)
        return;
    emit feedbackChanged(feedback.hint, feedback.cursor);
    emit overlayChanged();
}

void ViewController::draw(Overlay& overlay, const Scene& scene, const Camera& camera)
{
    QString title = isPlan(camera) ? QString("Plan, floor level %L1 m").arg(floorLevelOf(scene, camera), 0, 'f', 2)
                    : camera.cut && camera.orthographic && !hasLevelCut(camera) ? "Section"
                                                                                : standardViewName(camera);
    if (const Light* light = viewLight()) {
        drawLightSight(overlay, *light);
        title = "Through " + light->name;
    } else {
        drawSymbols(overlay, contextFor(scene, camera), m_feedback.item);
        drawCameras(overlay, contextFor(scene, camera), m_feedback.item);
        const bool isEditing = m_drag && m_moved && m_document.inGesture();
        if (m_drag && m_moved)
            m_drag->draw(overlay);
        if (m_tool && !m_steersShot && (isEditing || !m_drag || !m_moved || m_navigating))
            m_tool->draw(overlay, contextFor(m_document.scene(), camera),
                         m_navigating ? std::nullopt
                         : m_drag     ? m_press
                                      : m_pointer,
                         isEditing);
    }
    if (const NamedCamera* shot = viewShot())
        title = (m_steersShot ? "Steering " : "Through ") + shot->name;
    drawAxisIndicator(overlay, m_feedback.axis);
    if (title.isEmpty() && camera.orthographic)
        title = "Orthographic";
    if (!title.isEmpty())
        overlay.label({10, 10}, title, isSteering() ? theme::accent : theme::text, Qt::AlignLeft | Qt::AlignTop);
    if (!m_viewLight && !m_document.selection().empty())
        overlay.label({m_size.x / 2, 10}, selectionTitle(m_document), theme::accent, Qt::AlignHCenter | Qt::AlignTop);
    if (m_drag && m_moved && m_pointer && !m_feedback.hint.isEmpty()) {
        const dvec2 at = clamp(m_pointer->pixel, dvec2(0), max(m_size - dvec2(0, 44), 0.0));
        const bool toLeft = at.x > m_size.x - 280;
        overlay.label(at + dvec2(toLeft ? -16 : 16, 20), m_feedback.hint, theme::text,
                      Qt::AlignTop | (toLeft ? Qt::AlignRight : Qt::AlignLeft));
    }
}

} // namespace lampwright
