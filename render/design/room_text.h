#pragma once

#include "render/design/room_reading.h"

#include <QJsonArray>

namespace lampwright {

/// One line for each room, aligned for a fixed-width font, and under it what each misses.
QString roomsAsTable(const std::vector<RoomReading>& readings);

/// The points of their work planes, as rows to follow readingsAsCsv().
QString roomsAsCsvRows(const std::vector<RoomReading>& readings);

QJsonArray roomsAsJson(const std::vector<RoomReading>& readings);

} // namespace lampwright
