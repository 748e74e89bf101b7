#pragma once

#include "render/trace/year/daylight_shares.h"
#include "render/trace/year/sky_year.h"

namespace lampwright {

inline constexpr float autonomyLux = 300;
inline constexpr float leastUsefulLux = 100;
inline constexpr float mostUsefulLux = 3000;
inline constexpr float glaringSunLux = 1000;

/// A value, and what it would be were all the light two standard errors off either way.
struct Ranged {
    double value = 0;
    double low = 0;
    double high = 0;
};

/// What a year brings to one point. Parts are of the working hours, in percent.
struct PointYear {
    Ranged autonomy;
    Ranged useful;
    Ranged tooDark;
    Ranged tooBright;
    double sunHours = 0; ///< Working hours with glaring direct sun.
    double meanLux = 0;  ///< Over the working hours.
    Ranged medianLux;    ///< What half of the daylight hours reach.
};

/// The lux over some of the points, in each hour of the year.
struct HourlyLux {
    std::vector<double> mean = std::vector<double>(hoursInYear);
    std::vector<float> least = std::vector<float>(hoursInYear);
};

/// Which area a point counts for, and its part of that area's mean.
struct AreaPart {
    size_t area = 0;
    double weight = 1;
};

struct PointYears {
    std::vector<PointYear> points;
    std::vector<HourlyLux> areas;
};

/// `parts` has one for each point, with areas rising from 0. Throws Cancelled.
PointYears pointYearsOf(const DaylightShares& shares, const SkyYear& year, std::span<const AreaPart> parts,
                        const Progress& progress = {});

} // namespace lampwright
