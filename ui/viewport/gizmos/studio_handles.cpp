#include "render/lights/baffle.h"
#include "render/scene/rounding.h"
#include "render/scene/subject.h"
#include "ui/theme.h"
#include "ui/viewport/gizmos/handle.h"
#include "ui/viewport/picking.h"

namespace lampwright {
namespace {

struct BarnDoor {
    const char* name;
    int axis;  ///< Across, or up.
    int index; ///< In that pair of angles.
    double side;

    template <typename AnyLight>
    auto& angleIn(AnyLight& light) const
    {
        return (axis == 0 ? light.doorsAcross : light.doorsUp)[index];
    }
};

constexpr std::array barnDoors{BarnDoor{"left", 0, 0, -1}, BarnDoor{"right", 0, 1, 1}, BarnDoor{"top", 1, 0, 1},
                               BarnDoor{"bottom", 1, 1, -1}};

/// A drag along `track` that starts from the point of it at `start`, wherever the press was.
DragRule slidingRule(const Projection& projection, const Path& track, const dvec3& start, const Pointer& press,
                     const std::function<DragStep(double index, const Pointer&)>& stepAt)
{
    const dvec2 offset = projection.pixelOf(start).value_or(press.pixel) - press.pixel;
    return [=](const Pointer& pointer) -> std::optional<DragStep> {
        const PathPoint nearest = nearestOnPath(projection, track, pointer.pixel + offset);
        return nearest.distance < infinity ? std::optional(stepAt(nearest.index, pointer)) : std::nullopt;
    };
}

void addDoorHandles(std::vector<Handle>& handles, const ToolContext& context, const Light& light, const BarnDoor& door)
{
    // Long enough to reach out from under the move gizmo.
    constexpr double leastPixels = 120;
    const double length = std::min(std::max(doorLengthOf(light), leastPixels * context.pixelSizeAt(light.position)),
                                   0.6 * context.focusOf(light).distance);
    const Aim aim = aimOf(light.direction, light.across);
    const dvec2 hinges = doorHingesOf(light);
    const dvec3 outwards = door.side * aim.axes()[door.axis];
    const dvec3 along = aim.axes()[1 - door.axis];
    const dvec3 hinge = light.position + hinges[door.axis] * outwards;
    const auto tipAt = [&](double degrees) {
        return hinge +
               length * (std::cos(glm::radians(degrees)) * aim.direction + std::sin(glm::radians(degrees)) * outwards);
    };
    Path swing;
    for (int degrees = 0; degrees <= 90; ++degrees)
        swing.push_back(tipAt(degrees));

    const dvec3 tip = tipAt(door.angleIn(light));
    const auto grab = [=](const Pointer& press) {
        return slidingRule(context.projection, swing, tip, press, [=](double degrees, const Pointer& pointer) {
            const double angle = roundedToStep(degrees, pointer.snaps ? 5 : 0.5);
            std::vector<Light> lights = context.selectedLights();
            for (Light& one : lights)
                if (one.doors)
                    door.angleIn(one) = angle;
            return DragStep{replacing(std::move(lights)), QString("%L1° from the axis").arg(angle)};
        });
    };
    const QString name = QString("Move %1 barn door").arg(door.name);
    const QString hint = "Drag the barn door to cut the beam. Ctrl snaps to 5°.";
    const dvec3 root = hinges[1 - door.axis] * along;
    const dvec3 edge = root + 0.12 * length * along;
    handles.push_back({name,
                       hint,
                       Handle::Look::Line,
                       {hinge - root, tip - edge, tip + edge, hinge + root},
                       faded(theme::text, 0.8),
                       grab});
    handles.push_back({name, hint, Handle::Look::Knob, {tip}, theme::accent, grab});
}

template <typename T>
Document::Edit replacingOne(std::vector<T> Scene::* list, const T& item)
{
    return [list, item](Scene& scene) { replaceById(scene.*list, {item}); };
}

/// A stretch of the level circle on which it walks round its subject.
template <typename T>
void addOrbitHandle(std::vector<Handle>& handles, const ToolContext& context, std::vector<T> Scene::* list,
                    const T& item)
{
    constexpr int shownDegrees = 50;
    const dvec3 subject = *item.subject;
    const Stand stand = standOf(item.position, subject);
    if (stand.distance == 0 || std::abs(stand.elevation) > 85)
        return;
    const auto placeAt = [=](double angle) { return positionAt({angle, stand.elevation, stand.distance}, subject); };
    Path arc;
    for (int turn = -shownDegrees; turn <= shownDegrees; turn += 2)
        arc.push_back(placeAt(stand.angle + turn));

    const auto grab = [=](const Pointer& press) -> DragRule {
        const double grabbed =
            stand.angle - shownDegrees + 2 * nearestOnPath(context.projection, arc, press.pixel).index;
        // Seen from the side, the circle's near and far halves overlap. So it looks only near where it last was.
        return [=, held = grabbed](const Pointer& pointer) mutable -> std::optional<DragStep> {
            constexpr int searched = 45;
            Path near;
            for (int turn = -searched; turn <= searched; ++turn)
                near.push_back(placeAt(held + turn));
            const PathPoint nearest = nearestOnPath(context.projection, near, pointer.pixel);
            if (nearest.distance == infinity)
                return {};
            held += nearest.index - searched;
            const double angle =
                roundedToStep(std::remainder(stand.angle + held - grabbed, 360), pointer.snaps ? 5 : 0.1);
            T moved = item;
            moved.position = placeAt(angle);
            return DragStep{replacingOne(list, moved), QString("%L1° round the subject").arg(angle)};
        };
    };
    handles.push_back({"Move round the subject", "Drag along the arc to walk it round its subject. Ctrl snaps to 5°.",
                       Handle::Look::Line, arc, faded(theme::accent, 0.55), grab});
}

Handle boardTargetHandle(const ToolContext& context, const Object& board)
{
    const dvec3 start = *board.subject;
    const auto grab = [=](const Pointer& press) -> DragRule {
        const dvec2 offset = context.projection.pixelOf(start).value_or(press.pixel) - press.pixel;
        return [=](const Pointer& pointer) {
            const std::optional<Pick> hit = context.surfaceAt(pointer.pixel + offset);
            Object aimed = board;
            if (hit && hit->object != board.id)
                lockOn(aimed, withoutNoise(hit->position), objectName(context.scene, hit->object));
            else
                lockOn(aimed, withoutNoise(context.pointBeside(start, pointer.pixel + offset)));
            return DragStep{replacingOne(&Scene::objects, aimed), aimed.follows};
        };
    };
    return {"Aim", "Drag the target over the surfaces to aim the board.", Handle::Look::Target, {start}, theme::accent,
            grab};
}

} // namespace

std::vector<Handle> studioHandles(const ToolContext& context)
{
    const std::vector<Id>& selection = context.document.selection();
    const Id active = selection.empty() ? 0 : selection.back();
    std::vector<Handle> handles;
    if (const Light* light = findById(context.scene.lights, active)) {
        if (subjectOf(*light) && selection.size() == 1)
            addOrbitHandle(handles, context, &Scene::lights, *light);
        if (light->doors && takesBaffles(*light))
            for (const BarnDoor& door : barnDoors)
                addDoorHandles(handles, context, *light, door);
    } else if (const Object* board = findById(context.scene.objects, active);
               board && subjectOf(*board) && selection.size() == 1) {
        addOrbitHandle(handles, context, &Scene::objects, *board);
        handles.push_back(boardTargetHandle(context, *board));
    }
    return handles;
}

} // namespace lampwright
