#include "ui/theme.h"
#include "ui/viewport/camera_moves.h"
#include "ui/viewport/gizmos/gizmo_tool.h"
#include "ui/viewport/intent/intent_tools.h"
#include "ui/viewport/view_controller.h"
#include "ui/viewport/viewport.h"

#include <QActionGroup>

namespace lampwright {

QAction* Viewport::makeAction(const QString& text, const QIcon& icon, const QKeySequence& shortcut)
{
    auto* action = new QAction(icon, text, this);
    action->setObjectName(text);
    action->setShortcut(shortcut);
    if (!shortcut.isEmpty())
        action->setToolTip(QString("%1 (%2)").arg(text, shortcut.toString(QKeySequence::NativeText)));
    addAction(action);
    return action;
}

QAction* Viewport::addTool(std::unique_ptr<Tool> tool, const QString& text, const QIcon& icon,
                           const QKeySequence& shortcut)
{
    QAction* action = m_toolGroup->addAction(makeAction(text, icon, shortcut));
    action->setCheckable(true);
    connect(action, &QAction::toggled, this, [this, chosen = tool.get()](bool checked) {
        if (!checked)
            return;
        // Tools work within a shot too, but not while the pointer steers it.
        m_controller->lookThrough(viewedCamera() ? viewedCamera()->id : 0);
        m_controller->setTool(chosen);
    });
    m_tools.push_back(std::move(tool));
    return action;
}

void Viewport::makeViewActions()
{
    const auto addMove = [this](const QString& text, const QString& iconName, const QString& shortcut,
                                const std::function<void(const ToolContext&)>& change) {
        QAction* action = m_viewActions.emplace_back(makeAction(text, icon(iconName), shortcut));
        connect(action, &QAction::triggered, this, [this, change] {
            m_controller->lookThrough(0);
            change(toolContext());
        });
        return action;
    };
    const auto addSwitch = [this](const QString& text, const QString& iconName, const QString& shortcut) {
        QAction* action = m_viewActions.emplace_back(makeAction(text, icon(iconName), shortcut));
        action->setCheckable(true);
        action->setChecked(true);
        return action;
    };

    addMove("Frame Selection", "frame-selection", "F", [](const ToolContext& view) { frameItems(view, false); });
    addMove("Frame All", "frame-all", "Shift+F", [](const ToolContext& view) { frameItems(view, true); });
    m_viewActions << nullptr;
    addMove("Top View", "view-top", "7", [](const ToolContext& view) { lookFrom(view, {0, 1, 0}); });
    addMove("Front View", "view-front", "1", [](const ToolContext& view) { lookFrom(view, {0, 0, 1}); });
    addMove("Side View", "view-side", "3", [](const ToolContext& view) { lookFrom(view, {1, 0, 0}); });
    QAction* perspective = addMove("Perspective", "perspective", "5", [this](const ToolContext& view) {
        // From a standard view it leads back to where the user was.
        if (m_lastPerspective && !standardViewName(view.camera).isEmpty())
            m_document.navigate(withViewOf(view.camera, *m_lastPerspective));
        else
            setPerspective(view, view.camera.orthographic);
    });
    perspective->setCheckable(true);
    const auto followCamera = [this, perspective] {
        const Camera& camera = m_document.scene().camera;
        perspective->setChecked(!camera.orthographic);
        if (!camera.orthographic)
            m_lastPerspective = camera;
    };
    followCamera();
    connect(&m_document, &Document::sceneChanged, this, followCamera);
    connect(&m_document, &Document::sceneReset, this, [this, followCamera] {
        m_lastPerspective.reset();
        followCamera();
    });
    m_viewActions << nullptr;

    m_gridAction = addSwitch("Grid", "grid", "G");
    connect(m_gridAction, &QAction::toggled, this, &Viewport::refresh);
    connect(addSwitch("Light Symbols", "symbols", "O"), &QAction::toggled, m_controller.get(),
            &ViewController::setSymbols);
}

void Viewport::makeToolActions()
{
    const auto addGizmo = [this](GizmoTool::Handles handles, const QString& text, const QString& shortcut) {
        QAction* action = addTool(std::make_unique<GizmoTool>(handles), text, icon(text.toLower()), shortcut);
        connect(action, &QAction::toggled, this, [this, action](bool checked) {
            if (checked)
                m_gizmoAction = action;
        });
        m_toolActions << action;
    };
    addGizmo(moveHandles, "Move", "W");
    addGizmo(rotateHandles, "Rotate", "E");
    addGizmo(scaleHandles, "Scale", "R");
    m_snapAction = makeAction("Snap", icon("snap"), QKeySequence("S"));
    m_snapAction->setCheckable(true);
    m_toolActions << m_snapAction << nullptr;

    for (const Intent& intent : intents()) {
        m_toolActions << addTool(std::make_unique<IntentTool>(intent), intent.name, icon(intent.icon), intent.shortcut);
        m_toolActions.back()->setStatusTip(intent.hint);
    }

    QAction* through =
        m_toolActions.emplace_back(makeAction("Look Through Light", icon("look-through"), QKeySequence("L")));
    through->setCheckable(true);
    through->setStatusTip("See what the selected light sees, and steer it like a camera.");
    connect(through, &QAction::triggered, this, [this](bool checked) {
        const Light* light = toolContext().activeLight();
        m_controller->lookThrough(checked && light ? light->id : 0);
        setFocus();
    });
    const auto followSelection = [this, through] {
        through->setChecked(m_controller->viewLight() != nullptr);
        through->setEnabled(through->isChecked() || toolContext().activeLight() != nullptr);
    };
    followSelection();
    connect(&m_document, &Document::selectionChanged, this, followSelection);
    connect(m_controller.get(), &ViewController::viewedItemChanged, this, followSelection);

    m_toolActions.front()->setChecked(true);
}

} // namespace lampwright
