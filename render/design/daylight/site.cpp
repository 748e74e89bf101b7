#include "render/design/daylight/site.h"

#include "render/trace/year/sky_year.h"

namespace lampwright {
namespace {

/// How far the weather's clock is ahead of the sky's own, with the sun as high for both.
double stationClockLeadOf(const Light& sky)
{
    const Weather* weather = sky.weather.weather.get();
    return weather ? std::remainder(weather->utcOffset - sky.utcOffset + (sky.longitude - weather->longitude) / 15, 24)
                   : 0;
}

} // namespace

Site::Site(const Scene& scene)
{
    const Light* sky = mainSkyOf(scene);
    if (sky && !isImageSky(*sky))
        std::tie(ground, weather) = std::tie(sky->ground, sky->weather);
    const auto placed = std::ranges::find_if(scene.lights, isPlacedSun);
    if (placed != scene.lights.end() && !(sky && isPlacedSun(*sky)))
        north = placed->north;
    else
        north = sky && (isPlacedSun(*sky) || sky->north != 0) ? sky->north : statedNorthOf(scene.objects);
}

const Light* mainSkyOf(const Scene& scene)
{
    const Light* found = nullptr;
    for (const Light& light : scene.lights)
        if (isSky(light) && (!found || (light.enabled && !found->enabled)))
            found = &light;
    return found;
}

void moveToHour(Light& sky, int hour)
{
    const double onClock = hour % 24 + 0.5 - stationClockLeadOf(sky);
    const double days = std::floor(onClock / 24);
    const QDate day = dateOfHour(hour).addDays(static_cast<int>(days));
    sky.byPlace = true;
    sky.date = QDate(QDate::fromString(sky.date, Qt::ISODate).year(), day.month(), day.day()).toString(Qt::ISODate);
    sky.hour = std::round(60 * (onClock - 24 * days)) / 60;
}

int hourOfYearOf(const Light& sky)
{
    const QDate date = QDate::fromString(sky.date, Qt::ISODate);
    const int day = dateOfHour(0).addMonths(date.month() - 1).dayOfYear() + date.day() - 2;
    return (24 * day + static_cast<int>(std::floor(sky.hour + stationClockLeadOf(sky))) + hoursInYear) % hoursInYear;
}

} // namespace lampwright
