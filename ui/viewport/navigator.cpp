#include "ui/viewport/navigator.h"

#include "render/lights/outline.h"
#include "render/lights/traits.h"
#include "render/scene/item_kinds.h"
#include "ui/viewport/camera_moves.h"

namespace lampwright {
namespace {

constexpr double orbitDegreesPerPixel = 0.35;
constexpr double pixelsPerZoomDoubling = 160;

/// What the middle of a parallel view shows. Its target may be anywhere along the line of sight.
dvec3 viewedMiddle(const ToolContext& context)
{
    if (const std::optional<Pick> hit = context.surfaceAt(context.projection.size / 2.0))
        return hit->position;
    const Box& bounds = context.surfaces.bounds();
    return bounds.isEmpty() ? context.camera.target : bounds.centre();
}

Camera withSettledPivot(const ToolContext& context)
{
    return context.camera.orthographic ? pivotedAtDepthOf(context.camera, viewedMiddle(context)) : context.camera;
}

Box boxRound(const Path& path)
{
    Box box;
    for (const dvec3& point : path)
        box.include(point);
    return box;
}

/// What must be in view for an item to be framed, as part of `all` the scene or else of the selection.
Box framedExtent(const ToolContext& /*context*/, const Object& object, bool all)
{
    return all && !object.enabled ? Box() : boundsOf(partsOf(object));
}

Box framedExtent(const ToolContext& /*context*/, const Meter& meter, bool /*all*/)
{
    return boxRound(rectanglePath(meter.position, aimOf(meter.direction, meter.across), meter.size.value_or(dvec2(0))));
}

/// A camera may stand far from all else, and is framed only when it is asked for.
Box framedExtent(const ToolContext& /*context*/, const NamedCamera& camera, bool all)
{
    return all ? Box() : boxRound({camera.position, camera.target});
}

Box framedExtent(const ToolContext& /*context*/, const Room& room, bool /*all*/)
{
    return boundsOf(room);
}

Box framedExtent(const ToolContext& /*context*/, const Underlay& underlay, bool all)
{
    return all && !underlay.enabled ? Box() : boundsOf(underlay);
}

Box framedExtent(const ToolContext& context, const Light& light, bool all)
{
    if (all && !traitsOf(light).hasPosition)
        return {};
    Box box = boxRound({context.placeOf(light)});
    box.include(boundsOf(emitterOf(light)));
    if (!all)
        box.include(context.focusOf(light).target);
    return box;
}

class NavigationDrag : public Drag {
public:
    NavigationDrag(const ToolContext& context, Motion motion, const Pointer& press)
        : m_context(context), m_motion(motion), m_press(press.pixel)
    {
    }

    QString move(const Pointer& pointer) override
    {
        m_context.document.navigate(afterMotion(m_context, m_motion, m_press, pointer.pixel - m_press));
        return {};
    }

    void click(const Pointer& /*pointer*/) override {}
    void cancel() override { m_context.document.navigate(m_context.camera); }

private:
    ToolContext m_context;
    Motion m_motion;
    dvec2 m_press;
};

} // namespace

Camera clearOfScene(const ToolContext& context, const Camera& camera)
{
    const Box& bounds = context.surfaces.bounds();
    if (!camera.orthographic || bounds.isEmpty())
        return camera;
    const dvec3 sight = normalize(camera.target - camera.position);
    double nearest = infinity;
    for (const dvec3& corner : bounds.corners())
        nearest = std::min(nearest, dot(corner - camera.position, sight));
    return shifted(camera, std::min(0.0, nearest - 0.01 * bounds.radius()) * sight);
}

Camera afterMotion(const ToolContext& context, Motion motion, const dvec2& pixel, const dvec2& travel)
{
    const Camera& camera = context.camera;
    const std::optional<Pick> hit = context.surfaceAt(pixel);
    const dvec3 grabbed = hit ? hit->position : context.pointBeside(camera.target, pixel);
    switch (motion == Motion::Swivel && camera.orthographic ? Motion::Orbit : motion) {
    case Motion::Orbit: {
        Camera start = withSettledPivot(context);
        start.orthographic = camera.orthographic && standardViewName(camera).isEmpty();
        return clearOfScene(context, tumbled(start, -orbitDegreesPerPixel * travel));
    }
    case Motion::Swivel: {
        // What is as far from the middle as the pointer has gone comes to the middle.
        const Aim& aim = context.projection.aim;
        const dvec2 turn = travel * 2.0 * context.projection.halfExtent / context.projection.size;
        return swivelled(camera, -degrees(atan(turn / dvec2(std::max(std::abs(aim.up.y), 0.5), 1))));
    }
    case Motion::Pan:
        return shifted(camera, grabbed - context.pointBeside(grabbed, pixel + travel));
    case Motion::Zoom:
        const Object* object = hit ? findById(context.scene.objects, hit->object) : nullptr;
        const double size = object ? boundsOf(partsOf(*object)).radius() : context.surfaces.bounds().radius();
        const Camera moved = zoomed(camera, grabbed, std::exp2(travel.y / pixelsPerZoomDoubling), 0.005 * size);
        const double reach = distance(moved.position, moved.target);
        return reach > 1e-5 && reach < 1e7 ? moved : camera;
    }
    return camera;
}

std::unique_ptr<Drag> navigationDrag(const ToolContext& context, Motion motion, const Pointer& press)
{
    return std::make_unique<NavigationDrag>(context, motion, press);
}

Box extentOfItems(const ToolContext& context, bool all)
{
    Box box;
    visitItems(context.scene, [&](const auto& item) {
        if (all || context.isSelected(item.id))
            box.include(framedExtent(context, item, all));
    });
    return box;
}

void frameItems(const ToolContext& context, bool all)
{
    const Box box = extentOfItems(context, all || context.document.selection().empty());
    const dvec2 size = context.projection.size;
    context.document.navigate(clearOfScene(context, framed(context.camera, box, size.x / size.y)));
}

void lookFrom(const ToolContext& context, const dvec3& outwards)
{
    context.document.navigate(clearOfScene(context, seenFrom(withSettledPivot(context), outwards)));
}

void setPerspective(const ToolContext& context, bool perspective)
{
    Camera camera = withSettledPivot(context);
    camera.orthographic = !perspective;
    context.document.navigate(clearOfScene(context, camera));
}

QString standardViewName(const Camera& camera)
{
    static const std::array<std::array<const char*, 2>, 3> names{
        {{"Left", "Right"}, {"Bottom", "Top"}, {"Back", "Front"}}};
    const dvec3 outwards = normalize(camera.position - camera.target);
    for (int axis = 0; axis < 3 && camera.orthographic; ++axis)
        if (std::abs(outwards[axis]) > 1 - 1e-9)
            return names[axis][outwards[axis] > 0];
    return {};
}

} // namespace lampwright
