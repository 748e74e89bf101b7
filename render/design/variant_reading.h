#pragma once

#include "render/design/room_reading.h"
#include "render/scene/error.h"
#include "render/scene/scene.h"

namespace lampwright {

/// What one design installs, and how it does in the scene's rooms and on its meters.
struct VariantReading {
    size_t luminaires = 0;            ///< The installed lights that have a place: see installedLights().
    std::optional<double> watts;      ///< Of those, at full output. Absent where one states no power.
    std::optional<double> wattsPerM2; ///< Of those that are in rooms, over all rooms' floors.
    std::vector<RoomReading> rooms;
    std::vector<MeterReading> meters;
    bool isInLook = false; ///< Whether it has the look that was asked for. If not, its lights are as listed.
};

/// Reads a variant of the base scene, or for 0 the design in use, in its look of that name. Throws Cancelled and Error.
VariantReading readVariant(Scene base, Id variant, const QString& look = {}, const MeasureOptions& options = {},
                           const Progress& progress = {});

} // namespace lampwright
