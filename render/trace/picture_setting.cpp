#include "render/trace/picture_setting.h"

#include "render/scene/subject.h"
#include "render/scene/surfaces.h"
#include "render/trace/refraction.h"
#include "render/trace/walk.h"

namespace lampwright {
namespace {

std::vector<SeenSky> seenSkiesOf(const std::vector<Light>& lights)
{
    std::vector<SeenSky> skies;
    for (const Light& light : lights)
        if (isSky(light))
            skies.push_back({Background({light}, false), light.id, light.isBackground});
    return skies;
}

/// Whether most light that leaves what the camera sees is lost to the open, as in a studio.
bool isOpenView(const RayScene& rays, const Projection& projection)
{
    int lead = 0;
    for (unsigned i = 0; const MeterPoint& point : pointsInView(rays, projection)) {
        const Sensor sensor = point.sensorIn(rays);
        lead += rays.intersect({sensor.rebound, sensor.scatter(Sampler{1, i++}.pair(2))}, Sight::Light) ? -1 : 1;
    }
    return lead > 0;
}

LightSet lightsInView(const Scene& scene, const Projection& projection, View view, const LightLayers& layers)
{
    const std::shared_ptr<const RayScene> rays = RayScene::of(surfacesOf(scene));
    LightSet lights(rays, shiningEmitters(pictureLights(scene, view)), pointsInView(*rays, projection));
    if (layers.count() > 1) { // The members are in the order of the lights.
        auto member = lights.members.begin();
        for (const Light& light : scene.lights)
            for (size_t left = shiningEmitters({light}).size(); left > 0; --left)
                member++->slotOffset = layers.of(light.id) * slotsOfLayer;
    }
    return lights;
}

} // namespace

TracedPicture::Setting::Setting(const Scene& scene, const ivec2& size, View view, std::optional<int> mostBounces,
                                const LightLayers& sorted, bool onClear)
    : lights(lightsInView(scene, {scene.camera, size}, view, sorted)),
      projection(scene.camera, size),
      lux(view == View::Lux),
      isLit(view == View::Lit),
      bounces(mostBounces.value_or(allBounces)),
      ambient(scene.ambient.color * scene.ambient.illuminance),
      skies(seenSkiesOf(scene.lights)),
      lens(scene.camera, size, view),
      layers(sorted),
      isClear(onClear),
      haze(scene, view),
      hasGlass(!lux && mayBendSight(*lights.rays)),
      bouncePaths(isLit && isOpenView(*lights.rays, projection) ? 2 : 1),
      bodies(hasGlass ? LightBodies(scene) : LightBodies())
{
}

} // namespace lampwright
