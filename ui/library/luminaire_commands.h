#pragma once

#include "ui/window/workbench.h"

namespace lampwright {

/// Reads the file in the background, and hangs it over `place` or else over the middle of the view.
void addLuminaire(Workbench& workbench, const QString& path, const std::optional<dvec3>& place = {});

/// Reads the file in the background, and puts it in the place of the lights that are selected now.
void swapSelectedLights(Workbench& workbench, const QString& path);

/// The same for every light that is the same product as a selected one. That changes the installation, so it is never
/// part of the cue on show.
void swapEverywhere(Workbench& workbench, const QString& path);

/// Add ▸ Luminaire, Edit ▸ Swap Everywhere, and photometric files dropped on the window.
void installLuminaires(Workbench& workbench);

} // namespace lampwright
