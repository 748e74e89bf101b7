#pragma once

#include "render/scene/scene.h"

namespace lampwright {

/// Calls `visit` with each cue and each look.
template <typename AnyScene, typename Visitor>
void visitCuesAndLooks(AnyScene& scene, const Visitor& visit)
{
    std::ranges::for_each(scene.cues, std::cref(visit));
    std::ranges::for_each(scene.looks, std::cref(visit));
}

/// Null if neither list has that id.
const Look* findCueOrLook(const Scene& scene, Id id);
Look* findCueOrLook(Scene& scene, Id id);

/// Or null.
const Look* lookNamed(const Scene& scene, const QString& name);

/// The look in which the lights of `base` are as in `shown`. Its name gets a number if it is taken.
Look lookOf(const Scene& base, const std::vector<Light>& shown, const QString& name);

} // namespace lampwright
