#pragma once

namespace lampwright {

class Workbench;

/// Looks and design variants: their menus, and the bar above the viewport that a project with either shows.
void installLooks(Workbench& workbench);

} // namespace lampwright
