#pragma once

#include "render/scene/error.h"
#include "render/scene/scene.h"
#include "render/trace/reading.h"

namespace lampwright {

/// Reads every meter once, in the scene's order. The result depends on nothing but the arguments. Throws Cancelled, and
/// Error past the limit on meter points.
std::vector<MeterReading> measure(const Scene& scene, const MeasureOptions& options = {},
                                  const Progress& progress = {});

/// Reads single points of one scene, such as the one under the cursor. Safe from any number of threads.
class SpotMeter {
public:
    explicit SpotMeter(const Scene& scene);

    /// `normal` has unit length. Direct light takes microseconds, and bounced light at a precision of 2% about a
    /// millisecond. Throws Cancelled.
    PointReading read(const dvec3& position, const dvec3& normal, const MeasureOptions& options,
                      const std::stop_token& stop = {}) const;

private:
    std::shared_ptr<const struct LightBatch> m_batch;
};

} // namespace lampwright
