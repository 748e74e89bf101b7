#pragma once

#include "render/design/daylight/daylight_study.h"

namespace lampwright {

/// "Chicago Ohare Intl Ap (chicago.epw)"
QString weatherNameOf(const Site& site);

/// A row of headings, then one for each room and meter.
std::vector<QStringList> daylightRowsOf(const DaylightStudy& study);
/// Likewise for each room's lamps, and their total where there are several.
std::vector<QStringList> energyRowsOf(const DaylightStudy& study);
/// The part of the undimmed kWh that daylight saves, in percent.
double savingOf(const LampEnergy::KilowattHours& kwh);

/// Aligned for a fixed-width font.
QString daylightAsTables(const DaylightStudy& study);
/// One row for each point.
QString daylightAsCsv(const DaylightStudy& study);
QString daylightAsJson(const DaylightStudy& study, const Scene& scene);

} // namespace lampwright
