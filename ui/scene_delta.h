#pragma once

#include "render/scene/item_kinds.h"

namespace lampwright {

/// What one edit replaced. It keeps only the stretch of each list that changed, so history stays small in a large
/// scene.
class SceneDelta {
public:
    SceneDelta(Scene before, const Scene& after);

    /// Trades the kept values for the scene's own, so that it undoes and redoes in turn. Camera settings that the edit
    /// left alone stay as they are.
    void swapInto(Scene& scene);

private:
    /// The number of unchanged items at each end of a list.
    struct Margins {
        size_t front = 0;
        size_t back = 0;
    };

    Scene m_kept;
    std::array<Margins, std::tuple_size_v<decltype(itemKinds)>> m_margins;
    bool m_movesCamera;
    bool m_changesLens;
    bool m_changesExposure;
};

} // namespace lampwright
