#pragma once

namespace lampwright {

class Workbench;

/// The lux under the cursor: in the status bar and, in false colour, beside the cursor. It counts bounced light exactly
/// when the picture does.
void installCursorReading(Workbench& workbench);

} // namespace lampwright
