#pragma once

#include "render/design/room_reading.h"
#include "render/scene/error.h"
#include "render/scene/scene.h"

namespace lampwright {

/// One light is to give `ratio` times what another does to a meter's mean, as key to fill.
struct LightRatio {
    Id meter = 0;
    Id key = 0;
    Id fill = 0;
    double ratio = 1;
};

struct SolveOptions {
    MeasureOptions measuring;
    bool tieGroups = true; ///< The unlocked lights of a group get one dimmer value.
    /// Where a ratio's meter has no lux target, the fill is changed, and the key only if that is not enough.
    std::vector<LightRatio> ratios;
};

/// A demand that cannot be met, with what the nearest attempt reaches.
struct Shortfall {
    enum class Kind { Lux, Uniformity, Ratio, Room };

    Id meter = 0; ///< Or the room.
    Kind kind = Kind::Lux;
    double wanted = 0;
    double reached = 0;
    dvec3 darkest{0}; ///< For uniformity, the point at fault; often it lies inside furniture.
    QString misses;   ///< Of a room.
};

struct Solution {
    std::vector<Light> lights;         ///< The scene's, with the new dimmers; with shortfalls, the nearest attempt.
    std::vector<MeterReading> after;   ///< What measure() gives with those lights.
    std::vector<RoomReading> rooms;    ///< Likewise.
    std::vector<Shortfall> shortfalls; ///< Empty where every demand is met.
    double powerBefore = 0;
    double powerAfter = 0;
    bool inWatts = false; ///< Else the power is in lumens, since some light states no watts.
};

/// Whether any meter or room has a target that dimmers can meet.
bool hasTargets(const Scene& scene);

/// Sets dimmers so that every meter and room meets its targets at the least power. Each goes from 0 to 1, or to where
/// it stands if that is higher. Lights that are locked, switched off or in a room that asks for nothing stay as they
/// are. Throws Cancelled, and Error where there is nothing to solve for or too much.
Solution solve(const Scene& scene, const SolveOptions& options = {}, const Progress& progress = {});

/// A sentence for the user that names the meter or room and says how far it falls short.
QString describe(const Shortfall& shortfall, const Scene& scene);

} // namespace lampwright
