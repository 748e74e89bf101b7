#include "render/design/daylighting.h"

#include "render/design/cities.h"
#include "render/lights/emitter.h"
#include "render/scene/color.h"
#include "render/scene/names.h"
#include "render/scene/panorama.h"
#include "render/scene/rounding.h"

#include <QTimeZone>

namespace lampwright {
namespace {

Light& skyIn(Scene& scene)
{
    for (const auto isTaken : {isSky, isPlacedSun})
        if (const auto found = std::ranges::find_if(scene.lights, isTaken); found != scene.lights.end())
            return *found;
    const QString name = uniqueName("Sky", namesOf(scene.lights));
    Light& sky = scene.lights.emplace_back();
    sky.name = name;
    return sky;
}

} // namespace

Id addDaylight(Scene& scene)
{
    Light& sky = skyIn(scene);
    if (!isPlacedSun(sky)) {
        sky.hour = 15;
        sky.north = statedNorthOf(scene.objects);
        sky.date = "2025-09-21";
        const QByteArray zone = QTimeZone::systemTimeZoneId();
        const auto home = std::ranges::find_if(cities(), [&](const City& city) { return zone == city.timeZone; });
        if (home != cities().end())
            moveToCity(sky, *home);
    }
    makeSky(sky, SkyModel::Cie);
    sky.cie = cieClear;
    sky.byPlace = true;
    sky.weather = {};
    scene.camera.exposure.reset();
    return sky.id;
}

Id useWeather(Scene& scene, const FileLink& weather)
{
    Light& sky = *findById(scene.lights, addDaylight(scene));
    sky.model = SkyModel::Perez;
    setWeather(sky, weather);
    // A file of a few days may lack this one.
    const QDate first(2025, 1, 1);
    for (int day = 0; day < 365 && !radiationOf(sky); ++day)
        sky.date = first.addDays(day).toString(Qt::ISODate);
    return sky.id;
}

Id useSurroundings(Scene& scene, const FileLink& image, double exposure)
{
    Light& sky = skyIn(scene);
    if (!isImageSky(sky))
        sky.north = 0;
    makeSky(sky, SkyModel::Image);
    sky.surroundings = image;
    sky.luminance = Light().luminance;
    const auto isOther = [&](const Light& light) { return light.id != sky.id && weightOf(light) != dvec3(0); };
    const double lux = image.panorama->map->meanIlluminance() + luminance(image.panorama->sunlight) / 2;
    if ((scene.camera.exposure || std::ranges::any_of(scene.lights, isOther)) && lux > 1e-9)
        sky.luminance = roundedToDigits(std::min(0.4 * pi / exposureFactor(exposure) / lux, 1e12), 2);
    return sky.id;
}

} // namespace lampwright
