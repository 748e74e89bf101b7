#pragma once

namespace lampwright {

class Workbench;

/// The Mixer dock: a fader, colour, mute and solo for each light and group, and a master.
void installMixer(Workbench& workbench);

} // namespace lampwright
