#pragma once

#include "render/scene/item.h"
#include "render/scene/value.h"

#include <map>

#include <QMap>

namespace lampwright {

/// What a cue or look does to one light.
struct CueChange {
    std::map<QString, Value> values; ///< By property key.
    UnknownKeys unknown;

    bool operator==(const CueChange&) const = default;
};

/// A named state of the lights, such as "Evening": how they differ from the lights as listed.
struct Look : Item {
    /// By id, so that renaming a light keeps its cues. Copies of a QMap share their data, so a show costs an edit
    /// little.
    QMap<Id, CueChange> lights;

    bool operator==(const Look&) const = default;
};

/// From `time`, the listed properties move to their new values over `fade` (both in seconds). The others stay as the
/// cues before have left them.
struct Cue : Look {
    double time = 0;
    double fade = 0;

    bool operator==(const Cue&) const = default;
};

} // namespace lampwright
