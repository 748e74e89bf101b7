#pragma once

#include "ui/window/workbench.h"

namespace lampwright {

/// Reads the file in the background, and hangs it over `place` or else over the middle of the view.
void addLuminaire(Workbench& workbench, const QString& path, const std::optional<dvec3>& place = {});

/// Reads the file in the background, and puts it in the place of the lights that are selected now.
void swapSelectedLights(Workbench& workbench, const QString& path);

/// Add ▸ Luminaire, and photometric files dropped on the window.
void installLuminaires(Workbench& workbench);

} // namespace lampwright
