#pragma once

#include "render/design/room_gauges.h"
#include "render/design/room_reading.h"

#include <map>

namespace lampwright {

/// Tells in milliseconds what a room would read with fixtures at other places. Their direct light on the work plane and
/// their glare are worked out; all else goes by their number, from the last true reading.
class FillForecast {
public:
    /// `without` is the room's reading under its other lights. The fixture is at its height.
    FillForecast(const RoomGauges& gauges, const RayScene& rays, const Light& fixture, RoomReading without);

    void learn(const std::vector<dvec2>& places, RoomReading reading);
    /// By their number alone.
    RoomReading roughlyWith(size_t count) const;
    RoomReading with(const std::vector<dvec2>& places);
    double ugrWith(const std::vector<dvec2>& places) const;

private:
    std::vector<WeightedEmitter> emittersAt(const std::vector<dvec2>& places) const;
    /// At each place of the work plane, maintained.
    const std::vector<double>& directLux(const std::vector<dvec2>& places);
    double worstGlare(const std::vector<dvec2>& places) const;

    const Gauge& m_plane;
    std::vector<Ray> m_eyes;
    const RayScene& m_rays;
    WeightedEmitter m_fixture;
    RoomReading m_without;
    std::vector<dvec2> m_places;
    RoomReading m_reading;
    std::vector<double> m_direct;
    std::map<std::vector<double>, std::vector<double>> m_directLux; ///< By the places' coordinates.
    mutable std::optional<double> m_glare;
};

} // namespace lampwright
