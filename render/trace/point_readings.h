#pragma once

#include "render/scene/error.h"
#include "render/trace/light_batch.h"
#include "render/trace/probe.h"

namespace lampwright {

/// Traces each point until it meets the goal. Throws Cancelled.
std::vector<PointReading> readPoints(const LightBatch& batch, std::span<const MeterPoint> points, const ProbeGoal& goal,
                                     const Progress& progress);

} // namespace lampwright
