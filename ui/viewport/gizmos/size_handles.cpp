#include "render/lights/outline.h"
#include "render/lights/traits.h"
#include "render/scene/recording.h"
#include "render/scene/rounding.h"
#include "render/scene/words.h"
#include "ui/theme.h"
#include "ui/viewport/gizmos/handle.h"
#include "ui/viewport/picking.h"

namespace lampwright {
namespace {

/// What a drag does to each item, along the item's own across and up.
struct Resizing {
    glm::bvec2 sides; ///< Those that take `size`.
    dvec2 size;
    dvec2 shift; ///< Of the centre.

    template <typename T>
    void applyTo(T& item, const dvec2& oldSize) const
    {
        const Aim aim = aimOf(item.direction, item.across);
        item.size = mix(oldSize, size, sides);
        if (shift != dvec2(0))
            item.position = withoutNoise(item.position + shift.x * aim.across + shift.y * aim.up);
    }
};

/// The active item, whatever its kind.
struct SizedItem {
    ToolContext context;
    dvec3 centre;
    Aim aim;
    dvec2 size;
    std::function<void(Scene&, const Resizing&)> resizeSelected;
};

/// What one handle moves.
struct Grip {
    enum class Motion {
        Edge,      ///< The opposite edge stays, unless Shift is held.
        BothEdges, ///< The centre stays.
        Rim,       ///< The centre and the proportions stay.
    };

    Motion motion;
    int side;          ///< Of the size.
    dvec3 outwards{0}; ///< A rim has none of its own.
};

DragRule sizingRule(const SizedItem& item, const Grip& grip, const Path& path, const Pointer& press)
{
    const Projection& projection = item.context.projection;
    const double index = nearestOnPath(projection, path, press.pixel).index;
    const dvec3 grabbed =
        mix(path[static_cast<size_t>(index)], path[static_cast<size_t>(std::ceil(index))], glm::fract(index));
    const bool isRim = grip.motion == Grip::Motion::Rim;
    const dvec3 outwards = isRim ? normalize(grabbed - item.centre) : grip.outwards;
    const std::optional<double> start = distanceAlong(projection, grabbed, outwards, press.pixel);
    return [=](const Pointer& pointer) -> std::optional<DragStep> {
        const std::optional<double> now = distanceAlong(item.context.projection, grabbed, outwards, pointer.pixel);
        if (!start || !now)
            return {};
        const bool staysCentred = grip.motion != Grip::Motion::Edge || pointer.shift;
        const double from = item.size[grip.side];
        const double gain = isRim ? from / distance(grabbed, item.centre) : staysCentred ? 2 : 1;
        const double step = lengthStep(item.context, item.centre, pointer);
        const double least = std::min(from, roundedToStep(4 * item.context.pixelSizeAt(item.centre), step));
        const double to = std::max(roundedToStep(from + gain * (*now - *start), step), pointer.snaps ? step : least);

        Resizing resizing{glm::bvec2(isRim), isRim ? withoutNoise(item.size * to / from) : item.size, dvec2(0)};
        resizing.sides[grip.side] = true;
        resizing.size[grip.side] = to;
        if (!staysCentred)
            resizing.shift[grip.side] = std::copysign(0.5, dot(outwards, item.aim.axes()[grip.side])) * (to - from);
        return DragStep{[resize = item.resizeSelected, resizing](Scene& scene) { resize(scene, resizing); },
                        lengthText(resizing.size.x) + " × " + lengthText(resizing.size.y)};
    };
}

/// A line or, for a path of one point, a knob.
void addSizeHandle(std::vector<Handle>& handles, const SizedItem& item, const QString& name, const Grip& grip,
                   const Path& path)
{
    const bool isKnob = path.size() == 1;
    // On a small item the knobs would bury the symbol.
    if (const auto spoke = projectedLine(item.context.projection, item.centre, path.front());
        isKnob && (!spoke || distance(spoke->front(), spoke->back()) <= 1.5 * pointReach))
        return;
    const char* keys =
        grip.motion == Grip::Motion::Edge ? ". Shift moves the opposite one too; Ctrl snaps." : ". Ctrl snaps.";
    handles.push_back({name, name + keys, isKnob ? Handle::Look::Knob : Handle::Look::Line, path, theme::accent,
                       [=](const Pointer& press) { return sizingRule(item, grip, path, press); }});
}

/// A knob on the middle of both edges at the ends of that side and, where they are straight, the edges themselves.
void addEdges(std::vector<Handle>& handles, const SizedItem& item, int side, const QString& noun, bool areStraight)
{
    constexpr std::array names{std::array{"right", "left"}, std::array{"top", "bottom"}};
    const dmat3 axes = item.aim.axes();
    const dvec3 half = axes[1 - side] * item.size[1 - side] / 2.0;
    for (const int end : {0, 1}) {
        const Grip grip{Grip::Motion::Edge, side, end == 0 ? axes[side] : -axes[side]};
        const dvec3 middle = item.centre + grip.outwards * item.size[side] / 2.0;
        const QString name = QString("Move %1 %2").arg(names[side][end], noun);
        if (areStraight)
            addSizeHandle(handles, item, name, grip, {middle - half, middle + half});
        addSizeHandle(handles, item, name, grip, {middle});
    }
}

std::vector<Handle> rectangleHandles(const SizedItem& item)
{
    std::vector<Handle> handles;
    for (const int side : {0, 1})
        addEdges(handles, item, side, "edge", true);
    return handles;
}

std::vector<Handle> discHandles(const SizedItem& item, const Path& rim)
{
    std::vector<Handle> handles;
    addSizeHandle(handles, item, "Change diameter", {Grip::Motion::Rim, 0}, rim);
    for (const int side : {0, 1})
        addEdges(handles, item, side, "edge", false);
    return handles;
}

std::vector<Handle> tubeHandles(const SizedItem& item)
{
    std::vector<Handle> handles;
    const dvec3 half = item.aim.across * item.size.x / 2.0;
    const dvec3 sideways = aimOf(item.aim.across, item.context.towardsEye(item.centre)).up;
    for (const dvec3& outwards : {sideways, -sideways}) {
        const dvec3 middle = item.centre + outwards * item.size.y / 2.0;
        addSizeHandle(handles, item, "Change diameter", {Grip::Motion::BothEdges, 1, outwards},
                      {middle - half, middle + half});
    }
    addEdges(handles, item, 0, "end", false);
    return handles;
}

std::vector<Handle> sizeHandlesOf(const ToolContext& context, const Meter& active)
{
    const auto resize = [&document = context.document](Scene& scene, const Resizing& resizing) {
        for (Meter& meter : scene.meters)
            if (meter.size && document.isSelected(meter.id))
                resizing.applyTo(meter, *meter.size);
    };
    return rectangleHandles({context, active.position, aimOf(active.direction, active.across), *active.size, resize});
}

std::vector<Handle> sizeHandlesOf(const ToolContext& context, const Light& active)
{
    const auto resize = [&document = context.document, active](Scene& scene, const Resizing& resizing) {
        for (Light& light : scene.lights)
            if (isSameKind(light, active) && document.isSelected(light.id))
                resizing.applyTo(light, sizeOf(light));
    };
    const Emitter emitter = emitterOf(active);
    const SizedItem item{context, active.position, emitter.aim, sizeOf(active), resize};
    return match(
        emitter.body, [](const body::Distant&) { return std::vector<Handle>(); },
        [](const body::Sphere&) { return std::vector<Handle>(); },
        [&](const body::Rectangle&) { return rectangleHandles(item); },
        [&](const body::Disc&) { return discHandles(item, outlineOf(emitter, context.towardsEye(item.centre))); },
        [&](const body::Tube&) { return tubeHandles(item); });
}

} // namespace

std::vector<Handle> sizeHandles(const ToolContext& context)
{
    const std::vector<Id>& selection = context.document.selection();
    const Id active = selection.empty() ? 0 : selection.back();
    if (const Meter* meter = findById(context.scene.meters, active); meter && meter->size)
        return sizeHandlesOf(context, *meter);
    const Light* light = findById(context.scene.lights, active);
    return light && traitsOf(*light).isResizable() ? sizeHandlesOf(context, *light) : std::vector<Handle>();
}

} // namespace lampwright
