#include "ui/layouts/strip_tool.h"

#include "render/design/hanging.h"
#include "render/scene/words.h"
#include "ui/theme.h"
#include "ui/viewport/gizmos/handle.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

#include <QActionGroup>
#include <QKeyEvent>
#include <QMenu>

namespace lampwright {
namespace {

constexpr double stripAlignPixels = 6;

/// The button may come up a little way from where it went down.
class StripClick : public Drag {
public:
    explicit StripClick(std::function<void()> run) : m_run(std::move(run)) {}

    QString move(const Pointer& /*pointer*/) override { return {}; }
    void finish() override { m_run(); }

private:
    std::function<void()> m_run;
};

/// Nothing is added to the scene until the last corner is set, so a strip is one undo step.
class StripTool : public QObject, public Tool {
public:
    explicit StripTool(Workbench& workbench) : m_document(workbench.document()), m_viewport(workbench.viewport())
    {
        connect(&m_viewport, &Viewport::pointerMoved, this, [this] {
            if (!m_places.empty())
                m_viewport.update();
        });
    }

    void setAim(StripAim aim)
    {
        m_aim = aim;
        m_viewport.update();
    }

    void reset() override { m_places.clear(); }

    QString hint(const ToolContext& /*context*/, const Pointer& /*pointer*/) const override
    {
        return m_places.empty()
                   ? "Click where the strip starts. In a top view it goes on the ceiling."
                   : "Click for the next corner. Enter or a double click ends the strip, Backspace takes a "
                     "corner back, and Esc cancels.";
    }

    std::unique_ptr<Drag> press(const ToolContext& context, const Pointer& pointer) override
    {
        return std::make_unique<StripClick>([this, place = placeAt(context, pointer)] {
            // The second click of a double one comes down on the last corner.
            if (m_places.empty() || distance(m_places.back().position, place.position) > 1e-3)
                m_places.push_back(place);
            else if (m_places.size() > 1)
                finish();
        });
    }

    void draw(Overlay& overlay, const ToolContext& context, const std::optional<Pointer>& pointer,
              bool /*dragging*/) const override
    {
        if (m_places.empty())
            return;
        Path path;
        for (const StripCorner& corner : corners())
            path.push_back(corner.position);
        if (pointer)
            path.push_back(stripCornerOn(placeAt(context, *pointer), m_aim).position);
        overlay.stroke(path, {theme::accent, 2});
        double length = 0;
        for (size_t i = 0; i < path.size(); ++i) {
            length += i > 0 ? distance(path[i - 1], path[i]) : 0;
            if (const std::optional<dvec2> pixel = overlay.projection().pixelOf(path[i]))
                overlay.disc(*pixel, 3.75, theme::accent);
        }
        if (pointer)
            overlay.label(pointer->pixel + dvec2(16, 20), lengthText(length), theme::text,
                          Qt::AlignTop | Qt::AlignLeft);
    }

    bool takes(const QKeyEvent& event) const override { return !m_places.empty() && isDrawingKey(event); }

    void key(const ToolContext& /*context*/, const std::optional<Pointer>& /*pointer*/, const QKeyEvent& event) override
    {
        if (event.key() == Qt::Key_Backspace)
            m_places.pop_back();
        else
            event.key() == Qt::Key_Escape ? reset() : finish();
    }

private:
    Pick placeAt(const ToolContext& context, const Pointer& pointer) const
    {
        Pick place = context.surfaceAt(pointer.pixel)
                         .value_or(Pick{.position = context.pointAt(pointer.pixel), .faceNormal = {0, 1, 0}});
        if (context.projection.orthographic && context.projection.aim.direction.y < -0.999)
            place = ceilingOver(context.surfaces, place.position);
        place.position = snappedOnPlane(place.position, place.faceNormal, lengthStep(context, place.position, pointer));
        // Nearly level or square with an earlier corner is meant to be so.
        const double reach = stripAlignPixels * context.pixelSizeAt(place.position);
        for (const Pick& earlier : m_places)
            for (int axis = 0; axis < 3; ++axis)
                if (std::abs(place.faceNormal[axis]) < 1e-3 &&
                    std::abs(place.position[axis] - earlier.position[axis]) < reach)
                    place.position[axis] = earlier.position[axis];
        return place;
    }

    std::vector<StripCorner> corners() const
    {
        std::vector<StripCorner> all(m_places.size());
        std::ranges::transform(m_places, all.begin(),
                               [this](const Pick& place) { return stripCornerOn(place, m_aim); });
        return all;
    }

    void finish()
    {
        const Layout strip;
        m_document.edit("Draw LED Strip", [&](Scene& scene) { addStrip(scene, strip, corners()); });
        reset();
        if (const Layout* made = findById(m_document.scene().layouts, strip.id)) {
            m_document.select(made->lights);
            m_viewport.leaveTool();
        }
    }

    Document& m_document;
    Viewport& m_viewport;
    StripAim m_aim = StripAim::Away;
    std::vector<Pick> m_places;
};

} // namespace

void addStripTool(Workbench& workbench)
{
    auto owned = std::make_unique<StripTool>(workbench);
    StripTool* tool = owned.get();
    QAction* draw =
        workbench.viewport().addTool(std::move(owned), "Draw LED Strip", icon("strip"), QKeySequence("Ctrl+6"));

    QMenu* menu = workbench.addSubmenu(MenuSection::AddLights, "L&ED Strip");
    menu->setIcon(icon("strip"));
    menu->addAction(draw);
    menu->addSeparator();
    auto* aims = new QActionGroup(menu);
    for (const auto& [text, aim] : {std::pair("Shining Away from the Surface", StripAim::Away),
                                    {"Shining Up", StripAim::Up},
                                    {"Shining Down", StripAim::Down}}) {
        QAction* action = aims->addAction(menu->addAction(text));
        action->setObjectName(text);
        action->setCheckable(true);
        action->setChecked(aim == StripAim::Away);
        QObject::connect(action, &QAction::triggered, tool, [tool, draw, chosen = aim] {
            tool->setAim(chosen);
            draw->setChecked(true);
        });
    }
}

} // namespace lampwright
