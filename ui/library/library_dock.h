#pragma once

namespace lampwright {

class Workbench;

/// The Library dock: the built-in luminaires and those in the user's folders.
void installLibrary(Workbench& workbench);

} // namespace lampwright
