#pragma once

#include "render/trace/gauge.h"
#include "render/trace/meter_shares.h"
#include "render/trace/year/point_years.h"

namespace lampwright {

/// What the lamps of one room draw in the working hours of a year.
struct LampEnergy {
    struct KilowattHours {
        double asSet = 0;    ///< At the dimmers that they have.
        double undimmed = 0; ///< At the least power that meets the targets with no daylight.
        double dimmed = 0;   ///< At the least that meets them with each hour's daylight.
    };

    Id room = 0; ///< 0 for the meters and lamps that are in none.
    QString name;
    int lampHours = 0; ///< The working hours in which daylight alone misses a target.
    std::optional<KilowattHours> kwh;
    QString remark; ///< Why there are no kWh, or what they fall short of; the rest of a sentence.
    bool isSettled = true;
};

/// Gauges that the same lamps serve, with their daylight.
struct DaylitGauges {
    std::span<const Gauge> gauges; ///< With ids that differ. At least one has a lux target.
    const DaylightShares& shares;  ///< Of their sensors in turn.
    std::span<const HourlyLux> hourly;
    const SkyYear& year;
};

/// A gauge is served while its mean reaches its lux target, and each point that target times the uniformity. Of
/// `lamps`, only the surfaces and lights count. `kept` keeps their shares from call to call. Throws Cancelled.
LampEnergy lampEnergyOf(const DaylitGauges& daylit, const Scene& lamps, MeterShares& kept, const Progress& progress);

} // namespace lampwright
