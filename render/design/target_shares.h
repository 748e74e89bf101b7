#pragma once

#include "render/design/room_reading.h"
#include "render/trace/gauge.h"
#include "render/trace/meter_shares.h"

#include <deque>
#include <set>

namespace lampwright {

/// Each light's share of all that has a target: the scene's meters, then the parts of its rooms. A room keeps the
/// shares of only those lights that can reach it.
class TargetShares {
public:
    /// The scene must outlive it.
    TargetShares(const Scene& scene, const MeasureOptions& options);

    const std::vector<Gauge>& gauges() const { return m_gauges; }
    /// The scene's lights at other dimmers.
    void mix(const std::vector<Light>& lights);
    void settle(const Progress& progress);
    /// In the order of gauges().
    std::vector<MeterReading> readings() const;
    /// Those of a fresh measurement, in that order.
    std::vector<MeterReading> inOrder(const std::vector<MeterReading>& meters,
                                      const std::vector<RoomReading>& rooms) const;
    /// At each of the gauge's places; none where the light cannot reach it.
    std::vector<double> shareOf(size_t gauge, const Light& light) const;

private:
    struct Section {
        explicit Section(const MeasureOptions& options) : shares(options) {}

        std::vector<Gauge> gauges;
        std::set<Id> lights;
        MeterShares shares;
    };

    const Scene& m_scene;
    std::deque<Section> m_sections;
    std::vector<Gauge> m_gauges;
    std::vector<const Section*> m_sectionOf;
};

/// Whether it has a target that dimmers can meet.
bool hasLightTarget(const Scene& scene, const Room& room);

} // namespace lampwright
