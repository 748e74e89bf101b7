#include "render/design/cities.h"

#include <QTimeZone>

namespace lampwright {
namespace {

constexpr auto knownCities = std::to_array<City>({
    {"Amsterdam", 52.37, 4.9, "Europe/Amsterdam"},
    {"Auckland", -36.85, 174.76, "Pacific/Auckland"},
    {"Beijing", 39.9, 116.41, "Asia/Shanghai"},
    {"Berlin", 52.52, 13.4, "Europe/Berlin"},
    {"Buenos Aires", -34.6, -58.38, "America/Argentina/Buenos_Aires"},
    {"Cairo", 30.04, 31.24, "Africa/Cairo"},
    {"Cape Town", -33.92, 18.42, "Africa/Johannesburg"},
    {"Chicago", 41.88, -87.63, "America/Chicago"},
    {"Delhi", 28.61, 77.21, "Asia/Kolkata"},
    {"Denver", 39.74, -104.99, "America/Denver"},
    {"Dubai", 25.2, 55.27, "Asia/Dubai"},
    {"Istanbul", 41.01, 28.98, "Europe/Istanbul"},
    {"Lagos", 6.45, 3.39, "Africa/Lagos"},
    {"London", 51.51, -0.13, "Europe/London"},
    {"Los Angeles", 34.05, -118.24, "America/Los_Angeles"},
    {"Madrid", 40.42, -3.7, "Europe/Madrid"},
    {"Mexico City", 19.43, -99.13, "America/Mexico_City"},
    {"Nairobi", -1.29, 36.82, "Africa/Nairobi"},
    {"New York", 40.71, -74.01, "America/New_York"},
    {"Paris", 48.86, 2.35, "Europe/Paris"},
    {"Reykjavík", 64.15, -21.94, "Atlantic/Reykjavik"},
    {"Rome", 41.9, 12.5, "Europe/Rome"},
    {"São Paulo", -23.55, -46.63, "America/Sao_Paulo"},
    {"Singapore", 1.29, 103.85, "Asia/Singapore"},
    {"Stockholm", 59.33, 18.07, "Europe/Stockholm"},
    {"Sydney", -33.87, 151.21, "Australia/Sydney"},
    {"Tokyo", 35.68, 139.69, "Asia/Tokyo"},
    {"Toronto", 43.65, -79.38, "America/Toronto"},
});

double utcOffsetIn(const City& city, const QString& date)
{
    const QTimeZone zone(city.timeZone);
    return zone.offsetFromUtc(QDateTime(QDate::fromString(date, Qt::ISODate), {12, 0}, zone)) / 3600.0;
}

} // namespace

std::span<const City> cities()
{
    return knownCities;
}

const City* cityOf(const Light& sun)
{
    for (const City& city : knownCities)
        if (city.latitude == sun.latitude && city.longitude == sun.longitude)
            return &city;
    return nullptr;
}

void moveToCity(Light& sun, const City& city)
{
    sun.latitude = city.latitude;
    sun.longitude = city.longitude;
    sun.utcOffset = utcOffsetIn(city, sun.date);
}

void changeDate(Light& sun, const QString& date)
{
    const City* city = cityOf(sun);
    if (city && sun.utcOffset == utcOffsetIn(*city, sun.date))
        sun.utcOffset = utcOffsetIn(*city, date);
    sun.date = date;
}

} // namespace lampwright
