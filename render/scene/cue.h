#pragma once

#include "render/scene/item.h"
#include "render/scene/value.h"

#include <map>

#include <QMap>

namespace lampwright {

/// What a cue does to one light.
struct CueChange {
    std::map<QString, Value> values; ///< By property key.
    UnknownKeys unknown;

    bool operator==(const CueChange&) const = default;
};

/// From `time`, the listed properties move to their new values over `fade` (both in seconds).
struct Cue : Item {
    double time = 0;
    double fade = 0;
    /// By id, so that renaming a light keeps its cues. Copies of a QMap share their data, so a show costs an edit
    /// little.
    QMap<Id, CueChange> lights;

    bool operator==(const Cue&) const = default;
};

} // namespace lampwright
