#pragma once

#include "render/report/curves.h"
#include "render/scene/scene.h"

namespace lampwright {

/// Lights that could be ordered as one article: alike in distribution, size, flux, power and lamp colour.
struct LuminaireType {
    QString key; ///< "L1"
    Light first;
    QString curve; ///< Its code; may be empty.
    size_t count = 0;
    bool hasUgrTable = false; ///< The method suits at least one of them.
    bool hasPage = false;
};

/// The lights that are installed.
struct Inventory {
    /// `scene` has the lights as they are to be shown, and `base` as they are listed.
    Inventory(const Scene& scene, const Scene& base);

    struct Entry {
        size_t number = 0; ///< In the schedule.
        Id room = 0;
        QString curve;
        std::optional<size_t> type; ///< A sun has none.
    };

    /// Of an installed light. Null for a sun.
    const LuminaireType* typeOf(Id light) const;
    std::vector<Light> lightsIn(Id room) const;

    std::vector<Light> lights;
    std::unordered_map<Id, Entry> entries;
    Curves curves;
    std::vector<LuminaireType> types;
    bool hasPartsList = false; ///< A rig with neither rooms nor makers' files needs only its schedule.
};

} // namespace lampwright
