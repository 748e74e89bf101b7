#include "render/design/daylight/room_forecasts.h"

#include "render/scene/limits.h"
#include "render/scene/surfaces.h"
#include "render/trace/year/sky_patches.h"

namespace lampwright {
namespace {

/// At up to 5 kB each.
constexpr size_t mostForecastPoints = 30'000;

std::vector<Light> withoutPatchedLights(std::vector<Light> lights)
{
    std::erase_if(lights, fitsPatches);
    return lights;
}

} // namespace

RoomForecasts::Entry::Entry(const Scene& scene, const Room& room, const RayScene& rays)
    : reach(scene, room, rays), plane(RoomGauges(scene, room, rays).workPlane())
{
}

void RoomForecasts::update(const Scene& scene)
{
    const bool hasDaylight = std::ranges::any_of(scene.lights, fitsPatches);
    if (!hasDaylight || scene.rooms != m_scene.rooms || scene.meters != m_scene.meters ||
        !sameSurfaces(scene.objects, m_scene.objects)) {
        m_entries.clear();
        m_pointCount = 0;
    }
    m_scene = hasDaylight ? Scene{.objects = scene.objects,
                                  .lights = scene.lights,
                                  .meters = scene.meters,
                                  .rooms = scene.rooms,
                                  .accepted = scene.accepted}
                          : Scene();
    m_homes = homesOf(m_scene);
}

Scene RoomForecasts::sceneFor(const Entry& entry) const
{
    return {.objects = m_scene.objects,
            .lights = entry.reach.lightsAmong(m_scene, m_homes),
            .rooms = m_scene.rooms,
            .accepted = m_scene.accepted};
}

bool RoomForecasts::prepare(Id room, const std::stop_token& stop)
{
    const Room* own = findById(m_scene.rooms, room);
    if (!own || (m_pointCount > mostForecastPoints && !m_entries.contains(room)))
        return false;
    const auto [place, isNew] = m_entries.try_emplace(room, m_scene, *own, *RayScene::of(surfacesOf(m_scene)));
    Entry& entry = place->second;
    m_pointCount += isNew ? entry.plane.sensors.size() : 0;
    Scene scene = sceneFor(entry);
    const bool fits = entry.plane.sensors.size() * scene.lights.size() <= limits::meterShares / 10;
    scene.lights = withoutPatchedLights(scene.lights);
    if (!fits || entry.lamps == scene.lights)
        return false;
    entry.lamps.reset();
    entry.shares.update(scene, {entry.plane});
    entry.shares.learnSky({stop});
    entry.shares.settle({stop});
    entry.lamps = scene.lights;
    return true;
}

std::optional<AreaReading> RoomForecasts::workPlaneOf(Id room)
{
    const auto found = m_entries.find(room);
    if (found == m_entries.end())
        return {};
    Entry& entry = found->second;
    const Scene scene = sceneFor(entry);
    if (entry.lamps != withoutPatchedLights(scene.lights))
        return {};
    entry.shares.update(scene, {entry.plane}, MeterShares::Skies::Foreseen);
    if (!entry.shares.isForeseen())
        return {};
    return AreaReading{entry.plane.meter, entry.shares.readings()[0]};
}

} // namespace lampwright
