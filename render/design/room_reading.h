#pragma once

#include "render/scene/room.h"
#include "render/trace/reading.h"

#include <QStringList>

namespace lampwright {

/// A part of a room that has its own targets, and what it reads.
struct AreaReading {
    Meter meter; ///< Its name and target; where it has a `size`, also the grid of the points.
    MeterReading reading;
};

/// Every lux includes the room's maintenance factor. Glare is that of a new installation.
struct RoomReading {
    Id room = 0;
    QString name;
    double area = 0; ///< m².
    RoomTarget target;
    AreaReading workPlane;
    std::vector<AreaReading> tasks; ///< Each task area, followed by its surround.
    AreaReading walls;              ///< These three have one point, which is their mean.
    AreaReading ceiling;
    AreaReading cylindrical;
    std::optional<double> ugr; ///< Absent where no light is in view.
    Ray worstEye;              ///< That has it.
    bool isGlareSettled = true;
    size_t lights = 0;            ///< That are in it and on.
    std::optional<double> watts;  ///< Of those, as dimmed. Absent where one states no power.
    bool hasDaylight = false;     ///< A sun shines in.
    bool hasSmallSources = false; ///< See isSmallSource().

    /// The work plane, the three surfaces, then the tasks.
    std::vector<const AreaReading*> parts() const;
    bool settled() const;
};

/// What the command line, the dock and the report show of a room, in their order. One that is not known is left out.
std::vector<Figure> figuresOf(const RoomReading& reading);

Verdict verdictOf(const RoomReading& reading);

/// A clause for each target that is missed, in the room or its task areas.
QStringList missesOf(const RoomReading& reading);

/// A sentence for each thing that the figures rest on or lack.
QStringList notesOf(const RoomReading& reading);

} // namespace lampwright
