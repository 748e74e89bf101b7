#include "render/trace/year/sky_year.h"

#include "render/scene/error.h"
#include "render/scene/sun.h"
#include "render/scene/words.h"

#include <QLocale>

#include <numeric>

namespace lampwright {
namespace {

/// About 1% of those in which the sun is up.
constexpr size_t mostFilledHours = 44;

size_t entryOfHour(int hour)
{
    const QDate date = dateOfHour(hour);
    return 24 * Weather::dayOf(date.month(), date.day()) + hour % 24;
}

QString hourName(int hour)
{
    return QLocale::c().toString(dateOfHour(hour), "d MMMM") + QString(" at %1:00").arg(hour % 24);
}

/// The same hour of the nearest day that has it.
Radiation standInFor(const Weather& weather, int hour)
{
    for (int days = 1; days < daysInYear; ++days)
        for (const int step : {hoursInYear - 24 * days, 24 * days})
            if (const std::optional<Radiation>& other = weather.hours[entryOfHour((hour + step) % hoursInYear)])
                return *other;
    return {};
}

} // namespace

SkyYear::SkyYear(const Weather& weather, double north, double ground)
{
    const auto whole = std::make_shared<Weather>(weather);
    Light sky{.type = LightType::Sky, .byPlace = true, .north = north, .model = SkyModel::Perez};
    setWeather(sky, {.weather = whole});
    const auto moveTo = [&sky](int hour) {
        sky.date = dateOfHour(hour).toString(Qt::ISODate);
        sky.hour = hour % 24 + 0.5;
    };

    std::vector<int> missing;
    size_t blackHours = 0;
    for (int hour = 0; hour < hoursInYear; ++hour) {
        std::optional<Radiation>& radiation = whole->hours[entryOfHour(hour)];
        if (!radiation || radiation->direct + radiation->diffuse == 0) {
            moveTo(hour);
            const double elevation = sunPositionAt(sky, sky.hour).elevation;
            blackHours += radiation && elevation > 15 ? 1 : 0;
            if (radiation || elevation <= 0)
                continue;
            missing.push_back(hour);
            if (missing.size() <= mostFilledHours)
                radiation = standInFor(weather, hour);
        }
        hours.push_back(hour);
    }
    const QString lack = missing.empty() ? QString()
                                         : QString("lacks %1 of daytime, the first on %2")
                                               .arg(counted(missing.size(), "hour"), hourName(missing[0]));
    if (missing.size() > mostFilledHours)
        throw Error("it is not a whole year of weather: it " + lack);
    filledHours = static_cast<int>(missing.size());
    if (filledHours > 0)
        notes << "The weather " + lack + ". The days beside them stand in, so the yearly figures are not settled.";
    if (blackHours > mostFilledHours)
        notes << QString("The weather has no light at all in %1 with the sun well up. Is its place or time zone wrong?")
                     .arg(counted(blackHours, "hour"));
    if (weather.hasLeapDay())
        notes << "29 February is left out.";

    skies.reserve(hours.size());
    for (const int hour : hours) {
        moveTo(hour);
        skies.emplace_back(daylightOf(sky), ground);
    }
    brightest.resize(skies.size());
    std::iota(brightest.begin(), brightest.end(), 0);
    std::ranges::stable_sort(brightest, std::greater(), [this](size_t i) { return skies[i].illuminance; });
    brightest.resize(std::min<size_t>(brightest.size(), daylightHours));
    std::ranges::sort(brightest);
}

const PatchedSky* SkyYear::skyAt(int hour) const
{
    const auto found = std::ranges::lower_bound(hours, hour);
    return found != hours.end() && *found == hour ? &skies[found - hours.begin()] : nullptr;
}

} // namespace lampwright
