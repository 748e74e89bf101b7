#pragma once

#include "render/design/room_reading.h"
#include "render/scene/error.h"
#include "render/scene/scene.h"

#include <QStringList>

namespace lampwright {

/// A design that has been worked out and measured, and not yet applied.
struct Proposal {
    Scene scene;
    std::vector<MeterReading> after; ///< Of the scene's meters, in their order, or of none.
    QString summary;
    QStringList shortfalls;         ///< Sentences; none where every demand is met.
    std::vector<RoomReading> rooms; ///< Of those that it was made for.
};

} // namespace lampwright
