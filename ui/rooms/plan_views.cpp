#include "ui/rooms/plan_views.h"

#include "ui/theme.h"
#include "ui/viewport/camera_moves.h"
#include "ui/viewport/navigator.h"
#include "ui/viewport/plan.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

#include <QAction>

namespace lampwright {
namespace {

constexpr double usualStoreyHeight = 3; // m

Camera cutOver(Camera camera, const Scene& scene, double floor)
{
    double height = floor + usualCutHeight;
    for (const Room& room : scene.rooms)
        if (std::abs(room.floor - floor) < 0.5 && room.height > 1.2)
            height = std::min(height, room.ceiling() - 0.1);
    camera.cut = dvec3(0, height, 0);
    camera.cutFaces = {0, 1, 0};
    return camera;
}

/// That of the selected room, or the one that is on show, or else the lowest.
double floorInHand(const ToolContext& context)
{
    const Scene& scene = context.scene;
    const std::vector<Storey> storeys = storeysOf(scene.rooms);
    for (const Storey& storey : storeys)
        if (std::ranges::any_of(storey.rooms, [&](Id id) { return context.isSelected(id); }))
            return storey.floor;
    if (hasLevelCut(context.camera))
        return floorLevelOf(scene, context.camera);
    const Box& bounds = context.surfaces.bounds();
    return !storeys.empty()   ? storeys[0].floor
           : bounds.isEmpty() ? 0
                              : std::clamp(0.0, bounds.min.y, std::max(bounds.max.y - usualCutHeight, bounds.min.y));
}

/// The storey's rooms, or else all there is, or else room to draw in.
Box planExtent(const ToolContext& context, double floor)
{
    Box box;
    for (const Room& room : context.scene.rooms)
        if (std::abs(room.floor - floor) < 1.3)
            box.include(boundsOf(room));
    if (box.isEmpty())
        box = extentOfItems(context, true);
    return box.radius() < 1 ? Box{{-1, 0, -1}, {13, 0, 11}} : Box{box.min - 0.6, box.max + 0.6};
}

void stepStorey(const ToolContext& context, double way)
{
    const double now = floorInHand(context);
    std::optional<double> next;
    double above = now + usualStoreyHeight;
    for (const Storey& storey : storeysOf(context.scene.rooms)) {
        if (way * (storey.floor - now) > 0.01 && (!next || way * storey.floor < way * *next))
            next = storey.floor;
        if (storey.floor == now)
            above = storey.ceiling + 0.3;
    }
    const double floor = next.value_or(way > 0 ? above : now - usualStoreyHeight);
    context.document.select({});
    context.document.navigate(cutOver(shifted(context.camera, {0, floor - now, 0}), context.scene, floor));
}

/// A line on the plan; what lies beyond it is then seen from the side.
class SectionDrag : public Drag {
public:
    SectionDrag(const ToolContext& context, const dvec3& start, std::function<void()> done)
        : m_context(context), m_start(start), m_end(start + context.projection.aim.across), m_done(std::move(done))
    {
    }

    QString move(const Pointer& pointer) override
    {
        const dvec2 way =
            onPlan(planeCrossing(m_context.projection.rayThrough(pointer.pixel), m_start, {0, 1, 0}).value_or(m_end) -
                   m_start);
        const double step = glm::radians(pointer.control ? 0.1 : 15.0);
        const double angle = step * std::round(std::atan2(way.y, way.x) / step);
        m_end = m_start + std::max(length(way), 1e-3) * dvec3(std::cos(angle), 0, std::sin(angle));
        return "Section, seen along the arrow";
    }

    void finish() override
    {
        Camera camera = seenFrom(m_context.camera, outwards());
        camera.cut = m_start;
        camera.cutFaces = outwards();
        const dvec2 size = m_context.projection.size;
        m_context.document.navigate(
            clearOfScene(m_context, framed(camera, extentOfItems(m_context, true), size.x / size.y)));
        m_done();
    }

    void click(const Pointer& /*pointer*/) override { finish(); }

    void draw(Overlay& overlay) const override
    {
        const dvec3 middle = (m_start + m_end) / 2.0;
        overlay.dashes(m_start, m_end, {theme::accent, 2});
        overlay.arrow(middle, middle - 40 * m_context.pixelSizeAt(middle) * outwards(), {theme::accent, 2});
    }

private:
    dvec3 outwards() const { return atHeight(quarterTurned(normalize(onPlan(m_end - m_start))), 0); }

    ToolContext m_context;
    dvec3 m_start;
    dvec3 m_end;
    std::function<void()> m_done;
};

class SectionTool : public Tool {
public:
    explicit SectionTool(Viewport& viewport) : m_viewport(viewport) {}

    QString hint(const ToolContext& /*context*/, const Pointer& /*pointer*/) const override { return advice(); }
    QString advice() const override { return "Drag a line to cut along it, or click to cut across the view."; }

    std::unique_ptr<Drag> press(const ToolContext& context, const Pointer& pointer) override
    {
        return std::make_unique<SectionDrag>(context, context.pointAt(pointer.pixel),
                                             [this] { m_viewport.leaveTool(); });
    }

private:
    Viewport& m_viewport;
};

} // namespace

void showPlan(const ToolContext& context)
{
    const double floor = floorInHand(context);
    const Camera above = cutOver(seenFrom(context.camera, {0, 1, 0}), context.scene, floor);
    Camera camera = framed(above, planExtent(context, floor), context.projection.size.x / context.projection.size.y);
    camera = shifted(camera, {0, std::max(0.0, camera.cut->y + 1 - camera.position.y), 0});
    context.document.navigate(clearOfScene(context, camera));
}

void installPlanViews(Workbench& workbench)
{
    Viewport& viewport = workbench.viewport();
    Document& document = workbench.document();
    workbench.addToMenu(MenuSection::ViewCamera, nullptr);
    QAction* plan = workbench.addCommand(MenuSection::ViewCamera,
                                         {"Pla&n", "plan", {"2"}, "Looks down into the present storey."}, [&viewport] {
                                             viewport.lookThrough(0);
                                             showPlan(viewport.toolContext());
                                         });
    QAction* inside = workbench.addCommand(
        MenuSection::ViewCamera,
        {"See &Inside", "see-inside", {"4"}, "Takes away what is over the present storey. The light stays as it is."},
        [&viewport] {
            const ToolContext view = viewport.toolContext();
            Camera camera = view.scene.camera;
            camera.cut.reset();
            camera.cutFaces = Camera().cutFaces;
            view.document.navigate(view.scene.camera.cut ? camera : cutOver(camera, view.scene, floorInHand(view)));
        });
    inside->setCheckable(true);
    const auto follow = [&document, inside] { inside->setChecked(document.scene().camera.cut.has_value()); };
    QObject::connect(&document, &Document::sceneChanged, inside, follow);
    follow();
    workbench.addToMenu(MenuSection::ViewCamera,
                        viewport.addTool(std::make_unique<SectionTool>(viewport), "Section", {}, QKeySequence("6")));
    workbench.addCommand(MenuSection::ViewCamera, {"Storey &Above", {}, {Qt::Key_PageUp}},
                         [&viewport] { stepStorey(viewport.toolContext(), 1); });
    workbench.addCommand(MenuSection::ViewCamera, {"Storey Belo&w", {}, {Qt::Key_PageDown}},
                         [&viewport] { stepStorey(viewport.toolContext(), -1); });
    for (QAction* action : {plan, inside})
        workbench.addToToolBar(ToolBarSection::Camera, action);
}

} // namespace lampwright
