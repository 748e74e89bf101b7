#pragma once

#include "render/design/daylight/area_daylight.h"
#include "render/design/daylight/lamp_energy.h"
#include "render/design/daylight/site.h"

#include <map>

namespace lampwright {

/// The standard error to reach in each point's daylight factor, in percent.
inline constexpr double usualDaylightPrecision = 2;

/// What every place that shows the figures says of them.
inline constexpr const char* withoutBlindsNote = "All figures are without blinds, so the sDA is not that of LM-83.";

struct DaylightStudy {
    explicit DaylightStudy(Site where) : site(std::move(where)) {}

    Site site;
    std::vector<AreaDaylight> rooms; ///< Both in the scene's order.
    std::vector<AreaDaylight> meters;
    std::vector<LampEnergy> energy; ///< With a year, for each room that has a lux target in it.
    bool hasYear = false;
    QString yearProblem; ///< Why the site's weather gives none.
    QStringList notes;   ///< A sentence for each thing that the figures rest on or lack.

    /// The rooms, then the meters.
    std::vector<const AreaDaylight*> areas() const;
    /// Of all that have kWh; nothing where none has.
    std::optional<LampEnergy::KilowattHours> totalEnergy() const;
};

/// Studies that follow a scene through its edits. Each room keeps its shares of the sky until a surface or one of its
/// points moves, so other weather, another north or another ground cost only the sun's rays. Use it from one thread at
/// a time, and not the GUI's.
class DaylightStudies {
public:
    explicit DaylightStudies(double precision = usualDaylightPrecision) : m_precision(precision) {}

    /// Throws Cancelled, and Error past the limits on meters.
    DaylightStudy study(const Scene& scene, const Site& site, const Progress& progress = {});
    /// For shares of the sky, over all studies.
    std::uint64_t rayCount() const { return m_rayCount; }

private:
    struct Zone;

    struct Kept {
        std::optional<DaylightShares> daylight;
        MeterShares lamps{{.precision = 4}};
    };

    static std::vector<Zone> zonesOf(const Scene& scene, const RayScene& rays);
    const DaylightShares& sharesOf(const Zone& zone, const std::shared_ptr<const RayScene>& rays, const ShareGoal& goal,
                                   const Progress& progress);

    double m_precision;
    std::map<Id, Kept> m_kept; ///< By room.
    std::optional<std::pair<Site, SkyYear>> m_year;
    std::uint64_t m_rayCount = 0;
};

} // namespace lampwright
