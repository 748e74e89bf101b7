#pragma once

#include "render/design/room_reach.h"
#include "render/design/room_reading.h"
#include "render/scene/error.h"

namespace lampwright {

/// Reads one room under these lights. Throws Cancelled.
RoomReading checkRoom(const Scene& scene, const Room& room, const std::vector<Light>& lights,
                      const MeasureOptions& options = {}, const std::stop_token& stop = {});

/// Reads every room once, in the scene's order. Throws Cancelled.
std::vector<RoomReading> checkRooms(const Scene& scene, const MeasureOptions& options = {},
                                    const Progress& progress = {});

/// Readings that follow a scene through its edits. A room is read again only if something has changed that its light
/// can come from or meet. Use it from one thread at a time, and not the GUI's.
class RoomChecks {
public:
    explicit RoomChecks(const MeasureOptions& options = {}) : m_options(options) {}

    /// Traces nothing.
    void update(const Scene& scene);
    /// Those whose reading is missing or out of date, in the scene's order.
    std::vector<Id> outdated() const;
    /// Brings one up to date. Throws Cancelled.
    const RoomReading& check(Id room, const std::stop_token& stop = {});
    /// The latest, or null.
    const RoomReading* readingOf(Id room) const;

private:
    struct Entry {
        std::optional<RoomReach> reach;
        std::vector<Light> lights;
        std::vector<Meter> tasks;
        std::optional<RoomReading> reading;
        bool isCurrent = false;
    };

    MeasureOptions m_options;
    Scene m_scene;
    std::vector<Object> m_surfaces;
    std::vector<Id> m_homes;
    bool m_isIncomplete = false;
    std::unordered_map<Id, Entry> m_entries;
};

} // namespace lampwright
