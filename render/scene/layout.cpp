#include "render/scene/layout.h"

#include "render/scene/item_kinds.h"
#include "render/scene/limits.h"
#include "render/scene/looks.h"
#include "render/scene/names.h"
#include "render/scene/rounding.h"
#include "render/scene/scene.h"
#include "render/scene/strip.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace lampwright {
namespace {

/// Where one light of a layout stands, and the axes that it turns with.
struct Place {
    dvec3 position;
    dmat3 axes;
};

/// The angle between a ring's places, in radians.
double ringStep(const Layout& ring)
{
    return glm::radians(ring.arc) / (ring.arc < 360 ? std::max(ring.count - 1, 1.0) : ring.count);
}

Place placeIn(const Layout& layout, size_t index)
{
    const dmat3 axes = aimOf(layout.direction, layout.across).axes();
    const auto step = static_cast<double>(index);
    if (layout.shape == LayoutShape::Ring) {
        const dmat3 turned = axes * dmat3(glm::rotate(dmat4(1), step * ringStep(layout), {0, 0, 1}));
        return {layout.position + layout.radius * turned[0], turned};
    }
    const bool isGrid = layout.shape == LayoutShape::Grid;
    const dvec2 counts = isGrid ? layout.counts : dvec2(layout.count, 1);
    const dvec2 cell(std::fmod(step, counts.x), std::floor(step / counts.x));
    const dvec2 offset = (cell - (counts - 1.0) / 2.0) * (isGrid ? layout.pitch : dvec2(layout.spacing));
    return {layout.position + axes * dvec3(offset, 0), axes};
}

/// The places of the layout's lights, in their order. Where some are empty, only the lights' positions tell which.
std::vector<size_t> placesHeld(const Layout& layout, const std::vector<dvec3>& positions)
{
    const size_t count = std::max(placeCount(layout), positions.size());
    std::vector<size_t> held;
    for (size_t next = 0; const dvec3& position : positions) {
        const size_t last = count - (positions.size() - held.size());
        size_t best = next;
        double least = infinity;
        for (size_t place = next; place <= last && least > 1e-6; ++place)
            if (const double gap = distance(placeIn(layout, place).position, position); gap < least)
                std::tie(least, best) = std::pair(gap, place);
        held.push_back(best);
        next = best + 1;
    }
    return held;
}

/// The places of `layout` that are to have lights: all but those that were empty in `old`.
std::vector<size_t> placesToFill(const Layout& layout, const Layout& old, const std::vector<size_t>& held)
{
    const auto columnsOf = [](const Layout& each) {
        return each.shape == LayoutShape::Grid ? static_cast<size_t>(each.counts.x) : size_t{limits::lights};
    };
    std::vector<size_t> places;
    for (size_t place = 0; place < placeCount(layout); ++place) {
        const size_t column = place % columnsOf(layout);
        const size_t before = place / columnsOf(layout) * columnsOf(old) + column;
        const bool wasThere = layout.shape == old.shape && column < columnsOf(old) && before < placeCount(old);
        if (!wasThere || std::ranges::binary_search(held, before))
            places.push_back(place);
    }
    return places.empty() ? std::vector<size_t>{0} : places;
}

void carry(Light& light, const Place& from, const Place& to, const std::optional<dvec3>& target)
{
    light.position = withoutNoise(to.position);
    if (light.type == LightType::Point)
        return;
    if (from.axes != to.axes) {
        const dmat3 turn = to.axes * transpose(from.axes);
        const Aim aim = aimOf(light.direction, light.across);
        light.direction = withoutNoise(turn * aim.direction);
        light.across = withoutNoise(turn * aim.across);
    }
    if (target && withoutNoise(*target - light.position) != dvec3(0)) {
        light.direction = withoutNoise(*target - light.position);
        light.across = withoutNoise(aimOf(light.direction, cross(light.direction, dvec3(0, 1, 0))).across);
    }
}

/// A new light dims and changes colour with the one that it copies, but stays in its own place.
void copyCues(Scene& scene, Id from, Id to)
{
    visitCuesAndLooks(scene, [&](Look& look) {
        CueChange change = look.lights.value(from);
        for (const char* key : {"position", "direction", "across"})
            change.values.erase(key);
        if (!change.values.empty())
            look.lights[to] = change;
    });
}

/// Axes that turn with a body: from its first point to its `far` one, and `sideways` from there.
dmat3 axesOfBody(const std::vector<dvec3>& points, size_t far, const dvec3& sideways)
{
    return aimOf(points[far] - points[0], sideways).axes();
}

/// Moves the layout as its lights have moved, if they have all moved, turned or spread as one body.
void followBody(Layout& layout, const std::vector<dvec3>& from, const std::vector<dvec3>& to)
{
    const auto farthestBy = [&](const auto& measure) -> size_t {
        return std::ranges::max_element(from, {}, [&](const dvec3& point) { return measure(point - from[0]); }) -
               from.begin();
    };
    const size_t far = farthestBy([](const dvec3& offset) { return length(offset); });
    const dvec3 before = from[far] - from[0];
    const dvec3 after = to[far] - to[0];
    const double tolerance = 1e-4 * std::max(length(before), 1e-3);
    dmat3 turn(1);
    double scale = 1;
    if (length(before) > tolerance && length(after) > tolerance && distance(before, after) > tolerance) {
        turn = mat3_cast(glm::dquat(normalize(before), normalize(after)));
        scale = length(after) / length(before);
    }
    const size_t wide = farthestBy([&](const dvec3& offset) { return length(cross(offset, before)); });
    if (length(cross(from[wide] - from[0], before)) > tolerance * length(before) && length(after) > tolerance)
        turn = axesOfBody(to, far, to[wide] - to[0]) * transpose(axesOfBody(from, far, from[wide] - from[0]));

    const auto moved = [&](const dvec3& point) { return to[0] + scale * (turn * (point - from[0])); };
    for (size_t i = 0; i < from.size(); ++i)
        if (distance(moved(from[i]), to[i]) > 4 * tolerance * std::max(scale, 1.0))
            return;
    layout.position = withoutNoise(moved(layout.position));
    if (layout.target)
        layout.target = withoutNoise(moved(*layout.target));
    const Aim aim = aimOf(layout.direction, layout.across);
    if (distance(turn * aim.direction, aim.direction) + distance(turn * aim.across, aim.across) > 1e-8) {
        layout.direction = withoutNoise(turn * aim.direction);
        layout.across = withoutNoise(turn * aim.across);
    }
    if (std::abs(scale - 1) > 1e-4) {
        layout.spacing *= scale;
        layout.pitch *= scale;
        layout.radius *= scale;
    }
}

/// Moves, adds and removes the layout's lights so that they stand on those places. They stood on `held` of `old`.
void arrange(Scene& scene, Layout& layout, const std::vector<size_t>& places, const Layout& old,
             const std::vector<size_t>& held)
{
    const std::unordered_map<Id, size_t> index = placesOf(scene.lights);
    const Light first = scene.lights[index.at(old.lights.front())];
    UniqueNames names(namesOf(scene.lights));
    size_t end = 0;
    std::vector<Light> added;
    for (size_t i = 0; i < places.size(); ++i) {
        const bool isNew = i >= old.lights.size();
        Light& light = isNew ? added.emplace_back(first) : scene.lights[index.at(old.lights[i])];
        if (isNew) {
            light.id = newId();
            light.name = names.take(first.name);
            layout.lights.push_back(light.id);
            copyCues(scene, first.id, light.id);
        } else {
            end = std::max(end, index.at(light.id) + 1);
        }
        carry(light, placeIn(old, held[isNew ? 0 : i]), placeIn(layout, places[i]), layout.target);
    }
    scene.lights.insert(scene.lights.begin() + static_cast<std::ptrdiff_t>(end), added.begin(), added.end());
    removeItems(scene, {layout.lights.begin() + std::ssize(places), layout.lights.end()});
    layout.lights.resize(places.size());
}

} // namespace

size_t placeCount(const Layout& layout)
{
    if (layout.shape == LayoutShape::Strip)
        return layout.lights.size();
    return static_cast<size_t>(layout.shape == LayoutShape::Grid ? layout.counts.x * layout.counts.y : layout.count);
}

void addLayout(Scene& scene, Layout layout, const Light& light, const std::function<bool(const dvec3&)>& isWanted)
{
    layout.name = uniqueName(layout.name.isEmpty() ? "Layout" : layout.name, namesOf(scene.layouts));
    Light first = light;
    if (first.group.isEmpty())
        first.group = layout.name;
    if (Light* present = findById(scene.lights, first.id)) {
        *present = first;
    } else {
        first.name = uniqueName(first.name.isEmpty() ? "Light" : first.name, namesOf(scene.lights));
        scene.lights.push_back(first);
    }
    for (Layout& other : scene.layouts)
        std::erase(other.lights, first.id);
    std::erase_if(scene.layouts, [](const Layout& other) { return other.lights.empty(); });
    layout.lights = {first.id};
    scene.layouts.push_back(layout);
    if (placeCount(layout) > limits::lights) // Validation refuses it.
        return;
    std::vector<size_t> places;
    for (size_t place = 0; place < placeCount(layout); ++place)
        if (!isWanted || isWanted(placeIn(layout, place).position))
            places.push_back(place);
    arrange(scene, scene.layouts.back(), places.empty() ? std::vector<size_t>{0} : places, layout, {0});
}

void changeLayout(Scene& scene, Layout layout)
{
    const std::unordered_map<Id, size_t> index = placesOf(scene.lights);
    Layout* stored = findById(scene.layouts, layout.id);
    if (stored)
        std::erase_if(stored->lights, [&](Id id) { return !index.contains(id); });
    const bool isStrip = layout.shape == LayoutShape::Strip;
    if (!stored || stored->lights.empty() || isStrip != (stored->shape == LayoutShape::Strip))
        return;
    layout.lights = stored->lights;
    const Layout old = std::exchange(*stored, std::move(layout));
    if (placeCount(*stored) > limits::lights) // Validation refuses it.
        return;

    for (const Id id : old.lights)
        if (Light& light = scene.lights[index.at(id)]; light.group == old.name)
            light.group = stored->name;
    Layout renamed = old;
    renamed.name = stored->name;
    if (renamed == *stored && renamed.name != old.name)
        return;
    if (isStrip) {
        for (const Id id : old.lights)
            rateStretch(scene.lights[index.at(id)], *stored);
        return;
    }

    std::vector<dvec3> positions(old.lights.size());
    std::ranges::transform(old.lights, positions.begin(), [&](Id id) { return scene.lights[index.at(id)].position; });
    const std::vector<size_t> held = placesHeld(old, positions);
    arrange(scene, *stored, placesToFill(*stored, old, held), old, held);
}

std::vector<std::pair<size_t, size_t>> neighboursIn(const Layout& layout, const std::vector<dvec3>& positions)
{
    std::vector<std::pair<size_t, size_t>> pairs;
    if (layout.shape == LayoutShape::Strip)
        return pairs;
    const std::vector<size_t> held = placesHeld(layout, positions);
    const size_t count = std::max(placeCount(layout), positions.size());
    const size_t columns = layout.shape == LayoutShape::Grid ? static_cast<size_t>(layout.counts.x) : count;
    for (size_t i = 0; i < held.size(); ++i) {
        const auto join = [&](size_t place) {
            if (const auto found = std::ranges::lower_bound(held, place); found != held.end() && *found == place)
                pairs.emplace_back(i, found - held.begin());
        };
        if ((held[i] + 1) % columns != 0)
            join(held[i] + 1);
        else if (layout.shape == LayoutShape::Ring && layout.arc == 360 && count > 2)
            join(0);
        join(held[i] + columns);
    }
    return pairs;
}

const Layout* layoutOf(const Scene& scene, Id light)
{
    const auto found = std::ranges::find_if(
        scene.layouts, [light](const Layout& layout) { return std::ranges::count(layout.lights, light) > 0; });
    return found == scene.layouts.end() ? nullptr : &*found;
}

void followLights(Scene& scene, const Scene& before)
{
    const auto isInPlace = [](const Light& a, const Light& b) {
        return a.id == b.id && a.position == b.position && a.size == b.size;
    };
    if (scene.layouts.empty() || std::ranges::equal(scene.lights, before.lights, isInPlace))
        return;
    const std::unordered_map<Id, size_t> index = placesOf(scene.lights);
    const std::unordered_map<Id, size_t> oldIndex = placesOf(before.lights);
    for (Layout& layout : scene.layouts) {
        const Layout* old = findById(before.layouts, layout.id);
        const bool isUntouched = old && *old == layout;
        std::erase_if(layout.lights, [&](Id id) { return !index.contains(id); });
        if (!isUntouched)
            continue;
        if (layout.shape == LayoutShape::Strip) {
            for (const Id id : layout.lights)
                if (Light& light = scene.lights[index.at(id)];
                    sizeOf(light).x != sizeOf(before.lights[oldIndex.at(id)]).x)
                    rateStretch(light, layout);
            continue;
        }
        std::vector<dvec3> from;
        std::vector<dvec3> to;
        for (const Id id : layout.lights) {
            from.push_back(before.lights[oldIndex.at(id)].position);
            to.push_back(scene.lights[index.at(id)].position);
        }
        if (from != to)
            followBody(layout, from, to);
    }
    std::erase_if(scene.layouts, [](const Layout& layout) { return layout.lights.empty(); });
}

} // namespace lampwright
