#pragma once

namespace lampwright {

class Workbench;

/// The banner that stays for as long as something in the scene's files is unread, and the dialog that settles it.
void installGaps(Workbench& workbench);

} // namespace lampwright
