#include "ui/cameras/cameras.h"

#include "render/scene/rounding.h"
#include "render/scene/shots.h"
#include "ui/cameras/corner_preview.h"
#include "ui/cameras/focus_tool.h"
#include "ui/cameras/frame_overlay.h"
#include "ui/item_edits.h"
#include "ui/theme.h"
#include "ui/viewport/tool.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QMenu>
#include <QToolButton>

namespace lampwright {
namespace {

/// A copy of the shot that is looked through, or else the view with numbers that a real camera could have.
NamedCamera cameraForView(const Viewport& viewport)
{
    if (const NamedCamera* viewed = viewport.viewedCamera())
        return *viewed;
    Camera view = viewport.toolContext().camera;
    view.position = roundedToStep(view.position, 1e-6);
    view.target = roundedToStep(view.target, 1e-6);
    NamedCamera camera = namedCameraOf(view);
    camera.focalLength = std::round(camera.focalLength);
    const double seconds = shutterFor(camera, viewport.exposureForNewLights());
    camera.shutter = seconds > 0.1 ? roundedToDigits(seconds, 2) : 1 / roundedToDigits(1 / seconds, 2);
    return camera;
}

class CameraDesk : public QObject {
public:
    explicit CameraDesk(Workbench& workbench);

private:
    void addCamera();
    QAction* addSwitch(const MenuEntry& entry, const std::function<void(bool on)>& set);
    void listCameras();
    void follow();

    Workbench& m_workbench;
    Viewport& m_viewport;
    CornerPreview* m_preview;
    QMenu* m_menu;
    QAction* m_through;
    QAction* m_steer;
    QAction* m_corner;
    QAction* m_guides;
    QAction* m_focus;
    QList<QAction*> m_listed;
};

CameraDesk::CameraDesk(Workbench& workbench)
    : QObject(&workbench),
      m_workbench(workbench),
      m_viewport(workbench.viewport()),
      m_preview(new CornerPreview(workbench.document(), m_viewport, this)),
      m_menu(workbench.addSubmenu(MenuSection::ViewCamera, "Ca&meras"))
{
    m_menu->addAction(workbench.addCommand(
        MenuSection::AddMeters,
        {"Add &Camera", "camera", {"Ctrl+0"}, "Keeps this view as a shot, which looking around never changes."},
        [this] { addCamera(); }));
    m_through = addSwitch({"&Look Through Camera", {}, {"Shift+L"}, "Shows the shot in its frame, at its exposure."},
                          [this](bool on) {
                              const NamedCamera* camera = m_viewport.cameraInHand();
                              if (on && !camera)
                                  addCamera();
                              else
                                  m_viewport.lookThrough(on ? camera->id : 0);
                              m_viewport.setFocus();
                          });
    m_steer = addSwitch({"&Steer Camera", {}, {"Shift+S"}, "Lets dragging and scrolling in the view move the shot."},
                        [this](bool on) {
                            if (const NamedCamera* camera = m_viewport.cameraInHand(); on && camera)
                                m_viewport.lookThrough(camera->id);
                            m_viewport.setSteering(on);
                            m_viewport.setFocus();
                        });
    m_focus = m_viewport.addTool(newFocusTool(m_viewport), "Click to Focus", {}, QKeySequence("Shift+A"));
    m_focus->setStatusTip("Click what the camera should have in focus.");
    m_menu->addAction(m_focus);
    m_corner = addSwitch({"Camera in Co&rner", {}, {"Shift+P"}, "Keeps the shot live while you work from elsewhere."},
                         [this](bool on) { m_preview->setEnabled(on); });
    m_guides = addSwitch({"Frame &Guides", {}, {}, "Marks the frame's thirds and its centre."},
                         [this](bool) { m_viewport.update(); });
    m_guides->setChecked(true);
    m_menu->addSeparator();

    m_menu->setIcon(icon("camera"));
    auto* button = qobject_cast<QToolButton*>(workbench.addToToolBar(ToolBarSection::Design, m_menu->menuAction()));
    button->setPopupMode(QToolButton::InstantPopup);

    connect(m_menu, &QMenu::aboutToShow, this, &CameraDesk::listCameras);
    connect(&workbench.document(), &Document::sceneChanged, this, &CameraDesk::follow);
    connect(&m_viewport, &Viewport::viewedItemChanged, this, &CameraDesk::follow);
    connect(&m_viewport, &Viewport::aboutToPaint, this, [this](Overlay& overlay) {
        if (const NamedCamera* camera = m_viewport.viewedCamera())
            drawShotFrame(overlay, *camera, m_guides->isChecked(), m_viewport.isSteering());
    });
    follow();
}

void CameraDesk::addCamera()
{
    Document& document = m_workbench.document();
    const size_t count = document.scene().cameras.size();
    addItems(document, "Add Camera", {.cameras = {cameraForView(m_viewport)}});
    if (document.scene().cameras.size() > count)
        m_viewport.lookThrough(document.scene().cameras.back().id);
}

QAction* CameraDesk::addSwitch(const MenuEntry& entry, const std::function<void(bool on)>& set)
{
    QAction* action = m_workbench.addCommand(m_menu, entry, [] {});
    action->setCheckable(true);
    connect(action, &QAction::triggered, this, [this, set](bool on) {
        set(on);
        follow();
    });
    return action;
}

void CameraDesk::listCameras()
{
    qDeleteAll(std::exchange(m_listed, {}));
    for (const NamedCamera& camera : m_workbench.document().scene().cameras) {
        QAction* action = m_menu->addAction(camera.name.simplified().replace('&', "&&"), this,
                                            [this, id = camera.id] { m_viewport.lookThrough(id); });
        action->setCheckable(true);
        action->setChecked(&camera == m_viewport.viewedCamera());
        m_listed << action;
    }
}

void CameraDesk::follow()
{
    const bool hasCameras = !m_workbench.document().scene().cameras.empty();
    m_through->setChecked(m_viewport.viewedCamera() != nullptr);
    m_steer->setChecked(m_viewport.isSteering());
    if (!hasCameras && m_focus->isChecked())
        m_viewport.leaveTool();
    for (QAction* action : {m_steer, m_focus, m_corner})
        action->setEnabled(hasCameras);
}

} // namespace

void installCameras(Workbench& workbench)
{
    new CameraDesk(workbench);
}

} // namespace lampwright
