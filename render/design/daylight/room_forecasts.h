#pragma once

#include "render/design/room_reach.h"
#include "render/design/room_reading.h"
#include "render/trace/meter_shares.h"

#include <map>

namespace lampwright {

/// Rooms' work planes under a sky that keeps changing, from their kept shares of its patches and of their lamps. Use it
/// from one thread at a time, and not the GUI's.
class RoomForecasts {
public:
    /// Traces nothing.
    void update(const Scene& scene);
    /// Traces what the room lacks, if the scene has daylight that can be foreseen. Returns whether it did. Throws
    /// Cancelled.
    bool prepare(Id room, const std::stop_token& stop = {});
    /// One ray for each point, and never settled. Nothing where more than daylight has changed since prepare().
    std::optional<AreaReading> workPlaneOf(Id room);

private:
    struct Entry {
        Entry(const Scene& scene, const Room& room, const RayScene& rays);

        RoomReach reach;
        Gauge plane;
        std::optional<std::vector<Light>> lamps; ///< Those whose shares are ready.
        MeterShares shares{{.precision = 6}};
    };

    Scene sceneFor(const Entry& entry) const;

    Scene m_scene;
    std::vector<Id> m_homes;
    std::map<Id, Entry> m_entries;
    size_t m_pointCount = 0;
};

} // namespace lampwright
