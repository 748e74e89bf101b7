#include "ui/viewport/picking.h"

#include "render/scene/item_kinds.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/camera_symbol.h"
#include "ui/viewport/overlay/symbols.h"
#include "ui/viewport/plan.h"

namespace lampwright {
namespace {

/// The nearest of the items offered, if any is within reach.
template <typename T>
struct NearestItem {
    double distance;
    const T* item = nullptr;

    void offer(const T& candidate, double candidateDistance)
    {
        if (candidateDistance < distance) {
            distance = candidateDistance;
            item = &candidate;
        }
    }
};

double pixelsBetween(const Projection& projection, const dvec3& point, const dvec2& pixel)
{
    const std::optional<dvec2> shown = projection.pixelOf(point);
    return shown ? distance(*shown, pixel) : infinity;
}

class SelectionDrag : public Drag {
public:
    SelectionDrag(const ToolContext& context, const Pointer& press) : m_context(context), m_press(press), m_now(press)
    {
    }

    QString move(const Pointer& pointer) override
    {
        m_now = pointer;
        return {};
    }

    void click(const Pointer& pointer) override
    {
        const Item* item = itemAt(m_context, pointer.pixel);
        selectWith(m_context.document, item ? std::vector{item->id} : std::vector<Id>(), pointer);
        if (const std::optional<Pick> hit = m_context.surfaceAt(pointer.pixel); hit && item && hit->object == item->id)
            m_context.document.pickSurface({hit->object, hit->part, hit->material});
    }

    void finish() override
    {
        std::vector<Id> ids;
        visitItems(m_context.scene, [&](const auto& item) {
            if (encloses(item))
                ids.push_back(item.id);
        });
        // The last becomes the active one, and a box is most often drawn for its lights.
        std::ranges::stable_partition(
            ids, [lights = placesOf(m_context.scene.lights)](Id id) { return !lights.contains(id); });
        selectWith(m_context.document, ids, m_now);
    }

    void draw(Overlay& overlay) const override
    {
        const dvec2& a = m_press.pixel;
        const dvec2& b = m_now.pixel;
        const Projection& projection = overlay.projection();
        Path outline;
        for (const dvec2& corner : {a, dvec2(b.x, a.y), b, dvec2(a.x, b.y), a})
            outline.push_back(projection.rayThrough(floor(corner) + 0.5).at(1));
        overlay.fill(outline, faded(theme::accent, 0.08));
        overlay.stroke(outline, {theme::accent, 1});
    }

private:
    bool encloses(const dvec3& point) const
    {
        const std::optional<dvec2> pixel = m_context.projection.pixelOf(point);
        return pixel && *pixel == clamp(*pixel, min(m_press.pixel, m_now.pixel), max(m_press.pixel, m_now.pixel));
    }

    bool encloses(const Light& light) const { return isShown(m_context, light) && encloses(m_context.placeOf(light)); }
    bool encloses(const NamedCamera& camera) const { return isShown(m_context, camera) && encloses(camera.position); }
    bool encloses(const Meter& meter) const { return encloses(meter.position); }

    bool encloses(const Room& room) const
    {
        return std::ranges::all_of(room.outline,
                                   [&](const dvec2& corner) { return encloses(atHeight(corner, room.floor)); });
    }

    bool encloses(const Underlay& underlay) const
    {
        return underlay.enabled &&
               std::ranges::all_of(cornersOf(underlay), [&](const dvec3& corner) { return encloses(corner); });
    }

    /// By its vertices, since the corners of its bounds stick out well beyond a round object.
    bool encloses(const Object& object) const
    {
        const std::vector<Part> parts = object.enabled ? partsOf(object) : std::vector<Part>();
        for (const Part& part : parts) {
            const std::vector<vec3>& positions = part.mesh->positions;
            for (size_t i = 0; i < positions.size(); i += 1 + positions.size() / 4096)
                if (!encloses(dvec3(part.transform * dvec4(positions[i], 1))))
                    return false;
        }
        return !parts.empty();
    }

    ToolContext m_context;
    Pointer m_press;
    Pointer m_now;
};

} // namespace

PathPoint nearestOnPath(const Projection& projection, const Path& path, const dvec2& pixel)
{
    PathPoint nearest;
    for (size_t i = 0; i + 1 < path.size(); ++i) {
        const auto line = projectedLine(projection, path[i], path[i + 1]);
        if (!line)
            continue;
        const dvec2 along = line->back() - line->front();
        const double t = std::clamp(dot(pixel - line->front(), along) / std::max(dot(along, along), 1e-12), 0.0, 1.0);
        if (const double gap = distance(pixel, line->front() + t * along); gap < nearest.distance)
            nearest = {gap, static_cast<double>(i) + t};
    }
    return nearest;
}

const Light* lightAt(const ToolContext& context, const dvec2& pixel)
{
    NearestItem<Light> nearest{pointReach};
    for (const Light& light : context.scene.lights)
        if (isShown(context, light))
            nearest.offer(light, pixelsBetween(context.projection, context.placeOf(light), pixel));
    return nearest.item;
}

const Item* lightOrCameraAt(const ToolContext& context, const dvec2& pixel)
{
    if (const Light* light = lightAt(context, pixel))
        return light;
    NearestItem<Item> nearest{pointReach};
    for (const NamedCamera& camera : context.scene.cameras)
        if (isShown(context, camera))
            nearest.offer(camera, pixelsBetween(context.projection, camera.position, pixel));
    return nearest.item;
}

const Item* markerAt(const ToolContext& context, const dvec2& pixel)
{
    if (const Item* item = lightOrCameraAt(context, pixel))
        return item;
    NearestItem<Item> nearest{lineReach};
    const auto offerPaths = [&](const Item& item, const std::vector<Path>& paths) {
        for (const Path& path : paths)
            nearest.offer(item, nearestOnPath(context.projection, path, pixel).distance);
    };
    for (const Light& light : context.scene.lights)
        if (isShown(context, light) && hasFullSymbol(context, light))
            offerPaths(light, symbolOf(context, light).lines);
    for (const NamedCamera& camera : context.scene.cameras)
        if (isShown(context, camera))
            offerPaths(camera, symbolOf(context, camera).lines);
    for (const Meter& meter : context.scene.meters)
        if (context.isOnStorey(meter.position.y))
            offerPaths(meter, symbolOf(context, meter).lines);
    for (const Object& object : context.scene.objects)
        offerPaths(object, symbolOf(context, object).lines);
    return nearest.item;
}

PlanPoint planAt(const ToolContext& context, const dvec2& pixel)
{
    const Ray sight = context.projection.sightThrough(pixel);
    PlanPoint nearest;
    for (const Underlay& underlay : context.scene.underlays) {
        const std::optional<dvec3> point = planeCrossing(sight, underlay.position, {0, 1, 0});
        Polygon sheet;
        std::ranges::transform(cornersOf(underlay), std::back_inserter(sheet), onPlan);
        if (underlay.enabled && point && depthIn(sheet, onPlan(*point)) > -lineReach * context.pixelSizeAt(*point) &&
            (!nearest.underlay || distance(*point, sight.origin) < distance(nearest.point, sight.origin)))
            nearest = {&underlay, *point};
    }
    return nearest;
}

const Item* itemAt(const ToolContext& context, const dvec2& pixel)
{
    if (const Item* marker = markerAt(context, pixel))
        return marker;
    const std::optional<Pick> hit = context.surfaceAt(pixel);
    if (!hit)
        return planAt(context, pixel).underlay;
    if (const Item* room = findById(context.scene.rooms, hit->object))
        return room;
    // On a plan, a model's floor stands for the room that lies within it.
    const Room* room = isPlan(context.camera) ? roomAt(context.scene.rooms, hit->position) : nullptr;
    if (room && !room->surfaces && hit->position.y < room->floor + 0.1)
        return room;
    return findById(context.scene.objects, hit->object);
}

void selectWith(Document& document, const std::vector<Id>& ids, const Pointer& pointer)
{
    std::vector<Id> selection = pointer.shift || pointer.control ? document.selection() : std::vector<Id>();
    const QSet<Id> picked(ids.begin(), ids.end());
    std::erase_if(selection, [&](Id id) { return picked.contains(id); });
    for (const Id id : ids)
        if (!pointer.control || !document.isSelected(id))
            selection.push_back(id);
    document.select(std::move(selection));
}

std::unique_ptr<Drag> selectionDrag(const ToolContext& context, const Pointer& press)
{
    return std::make_unique<SelectionDrag>(context, press);
}

} // namespace lampwright
