#pragma once

namespace lampwright {

class Workbench;

/// Floor plans to trace over, and finding rooms in them and in models.
void installPlans(Workbench& workbench);

} // namespace lampwright
