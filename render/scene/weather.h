#pragma once

#include <QDate>
#include <QString>

#include <optional>
#include <vector>

namespace lampwright {

/// What a weather station saw of the sun and the sky.
struct Radiation {
    double direct = 0;    ///< W/m², on a plane that faces the sun.
    double diffuse = 0;   ///< W/m², from the sky on a level plane.
    double dewPoint = 11; ///< °C
};

/// A year of weather at one place, or as much of it as its file has.
struct Weather {
    static constexpr int dayCount = 366;

    QString place;
    double latitude = 0;
    double longitude = 0;
    double utcOffset = 0; ///< Of its clock, which keeps standard time.
    /// The mean of each hour of a leap year, where that is known.
    std::vector<std::optional<Radiation>> hours = std::vector<std::optional<Radiation>>(size_t{24} * dayCount);

    /// From 0, in a leap year.
    static int dayOf(int month, int day) { return QDate(2024, month, day).dayOfYear() - 1; }
    bool hasLeapDay() const;
    /// Between the middles of the hours round it. The year does not matter, and 28 February stands in for a missing
    /// 29th.
    std::optional<Radiation> at(const QDate& date, double hour) const;
};

} // namespace lampwright
