#pragma once

#include "render/scene/scene.h"

// Reflectors, flags, scrims and meters, placed round a subject as a photographer would first put them.

namespace lampwright {

/// Who is being lit, and from where.
struct Sitting {
    dvec3 subject{0};
    QString object; ///< That the subject is on, if any.
    dvec3 eye{0, 0, 1};
    std::optional<Light> key;
};

/// The subject is the selected light's, or else the selected objects' middle, or else any locked light's, or else
/// `elsewhere`. The key is the selected light, or else the one that gives the subject most.
Sitting sittingOf(const Scene& scene, const std::vector<Id>& selection, const dvec3& elsewhere);

enum class BoardKind { WhiteReflector, SilverReflector, GoldReflector, Flag, Scrim };

/// Locked on the subject: a reflector opposite the key, a flag between key and background, a scrim before the key.
Object newBoard(BoardKind kind, const Sitting& sitting);

/// One that faces the key, set against one that faces the other side. Both stand clear of its object.
std::vector<Meter> newRatioMeters(const Scene& scene, const Sitting& sitting);

/// The edge of a plane, in world space. It ends where it starts.
std::vector<dvec3> outlineOf(const Object& board);

} // namespace lampwright
