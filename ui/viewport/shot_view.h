#pragma once

#include "ui/viewport/navigator.h"

// Looking through a named camera.

namespace lampwright {

/// The size of its frame, which stands in the middle of a view of that size.
dvec2 frameSizeIn(const NamedCamera& camera, const dvec2& viewSize);

/// The camera for a view of that size that has exactly the shot within the frame, and more of the scene round it.
Camera viewThrough(const NamedCamera& camera, const dvec2& viewSize);

/// The working view, moved so that it shows the shot's target from the same side and as large as `through` does.
Camera workingViewFrom(const Camera& through, Camera working);

/// The camera moved as the view would be. `context` looks through it.
NamedCamera steered(const ToolContext& context, NamedCamera camera, Motion motion, const dvec2& pixel,
                    const dvec2& travel);

/// An edit that swaps in this version of one of the scene's cameras.
Document::Edit replacingCamera(const NamedCamera& camera);

/// "Focus 2.5 m, sharp from 2.41 m to 2.6 m"; empty without a focus.
QString focusText(const NamedCamera& camera);

} // namespace lampwright
