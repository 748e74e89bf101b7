#include "render/design/setup.h"

#include "render/design/exposure.h"
#include "render/design/surface_finder.h"
#include "render/lights/emitter.h"
#include "render/scene/flash.h"
#include "render/scene/shots.h"
#include "render/scene/surfaces.h"
#include "render/trace/measure.h"

namespace lampwright {
namespace {

/// Where a meter would be held: on the line from the entry to its subject, just clear of that subject's skin.
dvec3 heldMeterPlace(const std::vector<Object>& surfaces, const SetupEntry& entry)
{
    constexpr double gap = 0.01;
    const dvec3 way = normalize(entry.subject - entry.position);
    const auto object = std::ranges::find(surfaces, entry.object, &Item::name);
    const std::optional<Pick> skin =
        object == surfaces.end() ? std::nullopt : SurfaceFinder({*object}).meet({entry.position, way});
    const bool isInside = skin && distance(skin->position, entry.position) < entry.stand.distance;
    return (isInside ? skin->position : entry.subject) - gap * way;
}

void meterEntry(SetupEntry& entry, Scene shot, double iso, const std::stop_token& stop)
{
    if (entry.stand.distance == 0 || (entry.board && entry.board->board != Board::Reflector))
        return;
    if (entry.light)
        shot.lights = {*entry.light};
    shot.lights = pictureLights(shot, View::Lit);
    for (Light& light : shot.lights)
        light.litObjects.reset();
    const PointReading reading = SpotMeter(shot).read(
        heldMeterPlace(surfacesOf(shot), entry), normalize(entry.position - entry.subject), {.precision = 2}, stop);
    entry.fNumber = fNumber(reading.lux, iso, shot.camera.shutter.value_or(flashShutter));
    entry.isSettled = reading.settled;
}

} // namespace

Setup setupOf(const Scene& scene, const NamedCamera& camera, const Progress& progress)
{
    const std::vector<Object> surfaces = surfacesOf(scene);
    const SurfaceFinder finder(surfaces);
    Setup setup{.camera = camera, .shutter = camera.shutter.value_or(flashShutter), .subject = camera.target};
    if (const std::optional<Pick> seen = finder.meet({camera.position, aimOf(camera).direction}))
        std::tie(setup.subject, setup.object) = std::pair(seen->position, objectName(scene, seen->object));
    if (const Sitting sitting = sittingOf(scene, {}, setup.subject); sitting.subject != setup.subject)
        std::tie(setup.subject, setup.object) = std::pair(sitting.subject, sitting.object);
    const Room* room = roomAt(scene.rooms, setup.subject);
    setup.floor = room ? room->floor : finder.bounds().isEmpty() ? 0 : std::min(finder.bounds().min.y, setup.subject.y);

    const auto add = [&](const auto& item, const QString& follows) -> SetupEntry& {
        const dvec3 subject = subjectOf(item).value_or(setup.subject);
        Stand stand = standOf(item.position, subject);
        stand.angle = std::remainder(stand.angle - standOf(camera.position, setup.subject).angle, 360);
        return setup.entries.emplace_back(SetupEntry{.name = item.name,
                                                     .position = item.position,
                                                     .subject = subject,
                                                     .object = subjectOf(item) ? follows : setup.object,
                                                     .stand = stand});
    };
    for (const Light& light : scene.lights)
        if (!isDaylight(light) && weightOf(light) != dvec3(0))
            add(light, light.follows).light = light;
    for (const Object& object : scene.objects)
        if (object.enabled && object.board != Board::None)
            add(object, object.follows).board = object;

    Scene shot = scene;
    shot.camera = cameraOf(camera);
    for (double done = 0; SetupEntry & entry : setup.entries) {
        progress.report(done++ / static_cast<double>(setup.entries.size()));
        meterEntry(entry, shot, camera.iso, progress.stop);
    }
    return setup;
}

} // namespace lampwright
