#pragma once

#include "app/command.h"
#include "render/design/room_reading.h"
#include "render/scene/scene.h"
#include "render/trace/reading.h"

// What the commands that trace have in common.

namespace lampwright {

QCommandLineOption bouncesOption();
QCommandLineOption precisionOption();

std::optional<int> bouncesOf(const Arguments& arguments);
MeasureOptions measureOptionsOf(const Arguments& arguments);

/// Says on standard error what the meters ignore, and which have points short of the precision.
void warnAboutReadings(const Scene& scene, const std::vector<MeterReading>& readings,
                       const std::vector<RoomReading>& rooms = {});

/// A line for each room, then one for each meter.
QString resultTables(const Scene& scene, const std::vector<MeterReading>& readings,
                     const std::vector<RoomReading>& rooms);

} // namespace lampwright
