#pragma once

#include "render/design/studio.h"
#include "render/scene/error.h"
#include "render/scene/subject.h"

// A studio as an assistant would measure it out, from the subject and the camera.

namespace lampwright {

/// A lamp, a reflector, a flag or a scrim.
struct SetupEntry {
    QString name;
    std::optional<Light> light; ///< Absent for a board.
    std::optional<Object> board;
    dvec3 position{0};
    dvec3 subject{0}; ///< Its own, or else the shot's.
    QString object;   ///< That this subject is on.
    Stand stand;      ///< From there. Its angle is from the camera's side, and above 0 on the camera's right.
    /// What a meter at that subject gives, facing it: under this light alone, or under all for a reflector.
    std::optional<double> fNumber;
    bool isSettled = true;
};

struct Setup {
    NamedCamera camera;
    double shutter = 0; ///< That the f-numbers are for.
    dvec3 subject{0};
    QString object;
    double floor = 0;
    std::vector<SetupEntry> entries; ///< What is switched on.
};

/// Throws Cancelled.
Setup setupOf(const Scene& scene, const NamedCamera& camera, const Progress& progress = {});

} // namespace lampwright
