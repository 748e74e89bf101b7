#include "render/scene/subject.h"

#include "render/scene/bearing.h"
#include "render/scene/flash.h"
#include "render/scene/rounding.h"

#include <glm/ext.hpp>

namespace lampwright {
namespace {

bool pointsAlong(const dvec3& direction, const dvec3& wanted)
{
    return wanted == dvec3(0) || distance(normalize(direction), normalize(wanted)) < 1e-6;
}

/// As a yoke would swing it.
Aim swungLevel(const Aim& aim, const dvec3& direction)
{
    const dmat3 turn = turnBetween(bearingOf(-aim.direction, aim.across), bearingOf(-direction, aim.across));
    return aimOf(direction, turn * aim.across);
}

Aim levelAim(const dvec3& direction)
{
    return aimOf(direction, levelAxisOf(bearingOf(-direction)));
}

dvec3 wantedFacing(const Object& board, const std::vector<Light>& lights)
{
    const dvec3 toSubject = *board.subject - board.position;
    const auto light = board.catches.isEmpty() ? lights.end() : std::ranges::find(lights, board.catches, &Item::name);
    if (light == lights.end() || toSubject == dvec3(0))
        return toSubject;
    const dvec3 toLight = isDaylight(*light) ? -directionOf(*light) : light->position - board.position;
    return toLight == dvec3(0) ? toSubject : normalize(toSubject) + normalize(toLight);
}

/// At once, while the list keeps its order.
template <typename T>
const T* earlierSelf(const std::vector<T>& before, const std::vector<T>& now, const T& item)
{
    const auto place = static_cast<size_t>(&item - now.data());
    return place < before.size() && before[place].id == item.id ? &before[place] : findById(before, item.id);
}

template <typename T>
void letGo(T& item)
{
    item.subject.reset();
    item.follows.clear();
}

/// Told to follow another object, it looks at the middle of that, unless its subject is there already.
template <typename T>
void takeUpObject(T& item, const T& old, const Scene& scene)
{
    if (item.follows == old.follows || item.subject != old.subject)
        return;
    const auto object = std::ranges::find(scene.objects, item.follows, &Item::name);
    const Box box = object == scene.objects.end() || object->id == item.id ? Box() : boundsOf(partsOf(*object));
    if (!box.isEmpty() && !box.meets({*item.subject - 1e-3, *item.subject + 1e-3}))
        item.subject = withoutNoise(box.centre());
}

} // namespace

std::optional<dvec3> subjectOf(const Light& light)
{
    return isDaylight(light) || light.type == LightType::Point ? std::nullopt : light.subject;
}

std::optional<dvec3> subjectOf(const Object& object)
{
    return object.model.isSet() || object.shape != Shape::Plane ? std::nullopt : object.subject;
}

Aim facingOf(const Object& object)
{
    const dmat3 axes = mat3_cast(glm::dquat(radians(object.rotation)));
    return aimOf(withoutNoise(axes[1]), axes[0]);
}

void setFacing(Object& object, const Aim& aim)
{
    object.rotation = eulerAnglesNear({aim.across, aim.direction, aim.up}, object.rotation);
}

void faceSubject(Light& light)
{
    if (!subjectOf(light) || pointsAlong(light.direction, *light.subject - light.position))
        return;
    const Aim aim = swungLevel(aimOf(light.direction, light.across), *light.subject - light.position);
    light.direction = withoutNoise(aim.direction);
    light.across = withoutNoise(aim.across);
}

void faceSubject(Object& object, const std::vector<Light>& lights)
{
    if (!subjectOf(object))
        return;
    if (const dvec3 wanted = wantedFacing(object, lights); !pointsAlong(facingOf(object).direction, wanted))
        setFacing(object, swungLevel(facingOf(object), wanted));
}

QString objectName(const Scene& scene, Id object)
{
    const Object* found = findById(scene.objects, object);
    return found ? found->name : QString();
}

Stand standOf(const dvec3& position, const dvec3& subject)
{
    const Bearing bearing = bearingOf(position - subject);
    return {180 - bearing.azimuth, bearing.elevation, distance(position, subject)};
}

dvec3 positionAt(const Stand& stand, const dvec3& subject)
{
    return withoutNoise(subject + stand.distance * vectorOf({180 - stand.angle, stand.elevation}));
}

double rollDegreesOf(const Aim& aim)
{
    const Aim level = levelAim(aim.direction);
    return glm::degrees(std::atan2(0.0 - dot(aim.across, level.up), dot(aim.across, level.across)));
}

dvec3 acrossAtRoll(const dvec3& direction, double degrees)
{
    const Aim level = levelAim(direction);
    return withoutNoise(std::cos(glm::radians(degrees)) * level.across - std::sin(glm::radians(degrees)) * level.up);
}

void keepAims(Scene& scene, const Scene& before)
{
    for (Light& light : scene.lights) {
        if (!subjectOf(light))
            continue;
        const Light* old = earlierSelf(before.lights, scene.lights, light);
        if (old)
            takeUpObject(light, *old, scene);
        if (pointsAlong(light.direction, *light.subject - light.position))
            continue;
        const bool isTurned = old && old->subject == light.subject && old->direction != light.direction;
        if (isTurned || layoutOf(scene, light.id)) // A layout aims its own lights.
            letGo(light);
        faceSubject(light);
    }
    for (Object& object : scene.objects) {
        if (!subjectOf(object))
            continue;
        const Object* old = earlierSelf(before.objects, scene.objects, object);
        if (old)
            takeUpObject(object, *old, scene);
        if (old && old->subject == object.subject && old->rotation != object.rotation &&
            !pointsAlong(facingOf(object).direction, wantedFacing(object, scene.lights)))
            letGo(object);
        faceSubject(object, scene.lights);
    }
}

std::vector<Light> pictureLights(const Scene& scene, View view)
{
    std::vector<Light> lights = scene.lights;
    for (Light& light : lights) {
        if (view == View::Lit && scene.camera.shutter && flashOf(light))
            light.dimmer *= flashShutter / *scene.camera.shutter;
        if (!light.only || view == View::Lux)
            continue;
        light.litObjects = QList<Id>();
        const auto addNamed = [&](const auto& items) {
            for (const Item& item : items)
                if (light.only->contains(item.name))
                    *light.litObjects << item.id;
        };
        addNamed(scene.objects);
        addNamed(scene.rooms);
    }
    return lights;
}

} // namespace lampwright
