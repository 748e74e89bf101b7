#pragma once

#include "render/scene/error.h"
#include "render/scene/scene.h"
#include "render/trace/reading.h"

#include <QStringList>

namespace lampwright {

/// A design that has been worked out and measured, and not yet applied.
struct Proposal {
    Scene scene;
    std::vector<MeterReading> after; ///< In the order of the scene's meters.
    QString summary;
    QStringList shortfalls; ///< Sentences; none where every demand is met.
};

} // namespace lampwright
