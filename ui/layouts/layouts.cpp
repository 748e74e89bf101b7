#include "ui/layouts/layouts.h"

#include "render/design/alignment.h"
#include "render/lights/traits.h"
#include "render/scene/item_kinds.h"
#include "render/scene/property.h"
#include "render/scene/rounding.h"
#include "render/scene/words.h"
#include "ui/layouts/starter_rig_menu.h"
#include "ui/layouts/strip_tool.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

#include <QMenu>
#include <QMouseEvent>
#include <QToolButton>

namespace lampwright {
namespace {

/// A level layout to suit the light's throw. A light that shines at something from the side gets a line across its aim,
/// or a ring round its target; one that shines down is the middle of any shape.
Layout layoutRound(const Light& light, const LightFocus& focus, LayoutShape shape)
{
    Layout layout;
    layout.shape = shape;
    layout.name = capitalised(findProperty(layout, "shape")->choices[static_cast<int>(shape)]);
    layout.position = light.position;
    layout.spacing = roundedToDigits(std::max(focus.distance, 0.01) / 2, 1);
    layout.pitch = dvec2(layout.spacing);
    layout.radius = layout.spacing;
    layout.count = shape == LayoutShape::Ring ? 6 : 3;

    const dvec3 outwards = (light.position - focus.target) * dvec3(1, 0, 1);
    if (!traitsOf(light).hasAim || length(outwards) < focus.distance / 5)
        return layout;
    if (shape == LayoutShape::Ring) {
        layout.radius = roundedToDigits(length(outwards), 3);
        layout.across = normalize(outwards);
        layout.position -= layout.radius * *layout.across;
    } else {
        layout.across = normalize(cross(dvec3(0, 1, 0), outwards));
    }
    return layout;
}

void arrangeSelection(Workbench& workbench, LayoutShape shape)
{
    Document& document = workbench.document();
    document.showBase();
    const ToolContext view = workbench.viewport().toolContext();
    const std::vector<Light> lights = view.selectedLights();
    Layout layout;
    const Layout* present = document.selectedLayout();
    if (present && present->shape == LayoutShape::Strip) {
        workbench.say("A strip follows its corners. Dissolve it to repeat one of its lights.");
    } else if (present) {
        layout = *present;
        layout.shape = shape;
        document.edit("Change Shape", [&](Scene& scene) { changeLayout(scene, layout); });
    } else if (lights.size() == 1 && traitsOf(lights[0]).hasPosition) {
        layout = layoutRound(lights[0], view.focusOf(lights[0]), shape);
        document.edit("Arrange in a " + layout.name, [&](Scene& scene) { addLayout(scene, layout, lights[0]); });
    } else {
        workbench.say("Select one light to repeat, other than a sun.");
    }
    if (const Layout* made = findById(document.scene().layouts, layout.id))
        document.select(made->lights);
}

/// Keeps a layout selected as one: a first click in the viewport takes all its lights (a second, the one under it), and
/// so does a change of their number.
class LayoutSelector : public QObject {
public:
    explicit LayoutSelector(Workbench& workbench) : QObject(&workbench), m_document(workbench.document())
    {
        workbench.viewport().installEventFilter(this);
        connect(&m_document, &Document::sceneChanged, this, &LayoutSelector::follow);
        connect(&m_document, &Document::gestureChanged, this, &LayoutSelector::follow);
        connect(&m_document, &Document::selectionChanged, this, &LayoutSelector::follow);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::MouseButtonPress) {
            m_layoutAtPress = m_layout;
        } else if (event->type() == QEvent::MouseButtonRelease &&
                   static_cast<QMouseEvent*>(event)->modifiers() == Qt::NoModifier) {
            QTimer::singleShot(0, this, [this] {
                const Layout* layout = m_document.selectedLayout();
                if (layout && layout->id != m_layoutAtPress && m_document.selection().size() == 1)
                    m_document.select(layout->lights);
            });
        }
        return false;
    }

private:
    void follow()
    {
        if (m_document.inGesture())
            return;
        const Layout* last = findById(m_document.scene().layouts, m_layout);
        if (last && std::exchange(m_places, placeCount(*last)) != placeCount(*last))
            m_document.select(last->lights);
        const Layout* layout = m_document.selectedLayout();
        m_layout = layout ? layout->id : 0;
        m_places = layout ? placeCount(*layout) : 0;
    }

    Document& m_document;
    Id m_layout = 0;
    size_t m_places = 0;
    Id m_layoutAtPress = 0;
};

/// Joins the selected layout's lights, row by row, but not across its gaps.
void drawSelectedLayout(const Document& document, Overlay& overlay)
{
    const Layout* layout = document.selectedLayout();
    if (!layout)
        return;
    const std::vector<Light>& lights = document.scene().lights;
    const std::unordered_map<Id, size_t> places = placesOf(lights);
    std::vector<dvec3> positions(layout->lights.size());
    std::ranges::transform(layout->lights, positions.begin(), [&](Id id) { return lights[places.at(id)].position; });
    for (const auto& [from, to] : neighboursIn(*layout, positions))
        overlay.stroke(Path{positions[from], positions[to]}, {faded(theme::accent, 0.45), 1, false});
}

void addAlignmentCommands(Workbench& workbench, QMenu& menu)
{
    const auto add = [&](const QString& text, const QString& help, size_t least,
                         const std::function<void(Scene&, const std::vector<Id>&)>& move) {
        QAction* action = menu.addAction(text, &workbench, [=, &workbench] {
            Document& document = workbench.document();
            if (placedCount(document.scene(), document.selection()) < least)
                workbench.say(QString("Select at least %1 lights, objects or meters.").arg(least));
            else
                document.edit(text, [&](Scene& scene) { move(scene, document.selection()); });
        });
        action->setObjectName(text);
        action->setToolTip(help);
    };
    const QString axes = "XYZ";
    menu.addSeparator();
    for (int axis = 0; axis < 3; ++axis)
        add(QString("Align on ") + axes[axis], "Gives the selection this coordinate of the item picked last.", 2,
            [axis](Scene& scene, const std::vector<Id>& ids) { alignItems(scene, ids, axis); });
    menu.addSeparator();
    for (const std::optional<int> axis : {std::optional<int>(), {0}, {1}, {2}})
        add(axis ? QString("Distribute on ") + axes[*axis] : "Distribute Between Ends",
            "Spaces the selection evenly between its outermost two items.", 3,
            [axis](Scene& scene, const std::vector<Id>& ids) { distributeItems(scene, ids, axis); });
}

} // namespace

void installLayouts(Workbench& workbench)
{
    Document& document = workbench.document();
    new LayoutSelector(workbench);
    QObject::connect(&workbench.viewport(), &Viewport::aboutToPaint, &workbench,
                     [&document](Overlay& overlay) { drawSelectedLayout(document, overlay); });
    addStripTool(workbench);
    addStarterRigMenu(workbench);

    QMenu* menu = workbench.addSubmenu(MenuSection::ToolsDesign, "Arran&ge");
    menu->setIcon(icon("arrange"));
    menu->setToolTipsVisible(true);
    menu->menuAction()->setToolTip("Arrange\nRepeats a light in a line, grid or ring; aligns and distributes.");
    const auto add = [&](const QString& text, const std::function<void()>& run) {
        QAction* action = menu->addAction(text, &workbench, run);
        action->setObjectName(text);
        return action;
    };
    add("Repeat in a Line", [&workbench] { arrangeSelection(workbench, LayoutShape::Line); });
    add("Repeat in a Grid", [&workbench] { arrangeSelection(workbench, LayoutShape::Grid); });
    add("Repeat in a Ring", [&workbench] { arrangeSelection(workbench, LayoutShape::Ring); });
    QAction* selectAll =
        add("Select Whole Layout", [&document] { document.select(document.selectedLayout()->lights); });
    QAction* dissolve = add("Dissolve Layout", [&document] {
        const Layout layout = *document.selectedLayout();
        document.edit("Dissolve Layout", [&](Scene& scene) { std::erase(scene.layouts, layout); });
    });
    dissolve->setToolTip("Leaves its lights as they are, each on its own.");
    const auto follow = [&document, selectAll, dissolve] {
        for (QAction* action : {selectAll, dissolve})
            action->setEnabled(document.selectedLayout() != nullptr);
    };
    QObject::connect(menu, &QMenu::aboutToShow, menu, follow);
    QObject::connect(&document, &Document::sceneReset, menu, follow); // A file may finish opening under the menu.
    addAlignmentCommands(workbench, *menu);

    for (const QMenu* shown : {workbench.findChild<QMenu*>("Starter Rig"), menu})
        qobject_cast<QToolButton*>(workbench.addToToolBar(ToolBarSection::Add, shown->menuAction()))
            ->setPopupMode(QToolButton::InstantPopup);
}

} // namespace lampwright
