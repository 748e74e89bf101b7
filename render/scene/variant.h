#pragma once

#include "render/scene/item.h"

#include <memory>

namespace lampwright {

struct Scene;

/// Another lighting design for a scene's rooms, put aside until the user switches to it.
struct Variant : Item {
    /// Holds nothing but lights, layouts, cues and looks. Shared, so that variants cost an edit nothing.
    std::shared_ptr<const Scene> design;

    bool operator==(const Variant&) const = default;
};

} // namespace lampwright
