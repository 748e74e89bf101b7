#pragma once

#include <memory>

namespace lampwright {

class Tool;
class Viewport;

/// Focuses the camera in hand on the surface under the pointer, from whatever side that is seen.
std::unique_ptr<Tool> newFocusTool(const Viewport& viewport);

} // namespace lampwright
