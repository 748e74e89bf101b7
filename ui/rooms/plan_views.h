#pragma once

namespace lampwright {

class Workbench;
struct ToolContext;

/// Looks straight down into the present storey, and frames it.
void showPlan(const ToolContext& context);

/// Plan, See Inside, Section, and the steps from storey to storey.
void installPlanViews(Workbench& workbench);

} // namespace lampwright
