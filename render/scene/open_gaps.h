#pragma once

#include "render/scene/scene.h"

namespace lampwright {

/// A gap in one of a scene's files that nothing has yet filled. While there is one, no reading is settled.
struct OpenGap : Gap {
    QString path;
    Id user = 0;              ///< The first object or light that has it.
    bool isWholeFile = false; ///< Nothing can stand in for that: its user must be given another, or switched off.

    /// The sentence after the file's name. It is also what Scene::accepted holds.
    QString text() const;

    bool operator==(const OpenGap&) const = default;
};

/// Of the objects and lights that are on, each once.
std::vector<OpenGap> openGapsOf(const Scene& scene);

/// As above, with those that the user has accepted in place of the others.
std::vector<OpenGap> acceptedGapsOf(const Scene& scene);

} // namespace lampwright
