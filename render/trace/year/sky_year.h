#pragma once

#include "render/trace/year/sky_patches.h"

#include <QStringList>

// A year has 365 days, so that the figures of all weather files compare. Its hours count from 0 on New Year's Day, in
// the weather's standard time.

namespace lampwright {

inline constexpr int daysInYear = 365;
inline constexpr int hoursInYear = 24 * daysInYear;
inline constexpr int firstWorkingHour = 8;
inline constexpr int lastWorkingHour = 17;
inline constexpr int workingHours = daysInYear * (lastWorkingHour - firstWorkingHour + 1);
/// EN 17037's: those with the most diffuse light.
inline constexpr int daylightHours = hoursInYear / 2;

inline bool isWorkingHour(int hour)
{
    return hour % 24 >= firstWorkingHour && hour % 24 <= lastWorkingHour;
}

/// Its day, in a year that is no leap year.
inline QDate dateOfHour(int hour)
{
    return QDate(2025, 1, 1).addDays(hour / 24);
}

/// The Perez sky in the middle of each hour that has any light.
struct SkyYear {
    /// A few hours that the weather lacks are taken from the days beside them. Throws Error where it lacks more.
    SkyYear(const Weather& weather, double north, double ground);

    /// Null in the dark.
    const PatchedSky* skyAt(int hour) const;

    std::vector<int> hours; ///< Rising.
    std::vector<PatchedSky> skies;
    std::vector<size_t> brightest; ///< Those of them that are daylight hours.
    int filledHours = 0;
    QStringList notes;
};

} // namespace lampwright
