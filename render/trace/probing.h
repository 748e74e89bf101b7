#pragma once

#include "render/trace/probe.h"

#include <atomic>
#include <functional>

namespace lampwright {

/// Takes every probe that is not resting one step further. Neighbours for whom paths would take long go over to shared
/// photons. Calls `report` often, from any thread, and adds its work to `rayCount`. Throws Cancelled, and then leaves
/// every probe valid.
void refineProbes(std::span<Probe* const> probes, std::span<const LightBatch> batches, const ProbeGoal& goal,
                  const std::stop_token& stop, const std::function<void()>& report,
                  std::atomic<std::uint64_t>& rayCount);

} // namespace lampwright
