#pragma once

#include <QString>

#include <span>

namespace lampwright {

/// What one kind of room needs, after secondary sources on EN 12464-1:2021. 0 stands where they give no figure.
struct RoomUse {
    const char* key;
    double lux;
    double uniformity;
    double ugr = 0;
    double cylindrical = 0;
    double walls = 0;
    double ceiling = 0;
    bool isOnFloor = false; ///< Its work plane is the floor.
};

std::span<const RoomUse> roomUses();
/// Null if there is none.
const RoomUse* useNamed(const QString& key);

/// The least mean on the band round a task area that needs `taskLux`.
double surroundLux(double taskLux);

inline constexpr double surroundWidth = 0.5; ///< m
inline constexpr double surroundUniformity = 0.4;
inline constexpr double seatedEyeHeight = 1.2; ///< m

} // namespace lampwright
