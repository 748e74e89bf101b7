#pragma once

namespace lampwright {

/// Lets the window's thread go ahead of the calling one, and of any that it starts, when the cores are busy.
void yieldToWindow();

} // namespace lampwright
