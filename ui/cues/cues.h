#pragma once

namespace lampwright {

class Workbench;

/// The Cues dock with its timeline, playback, and the wipe between two looks.
void installCues(Workbench& workbench);

} // namespace lampwright
