#pragma once

#include "render/design/room_reading.h"
#include "ui/widgets/figure_table.h"

#include <QColor>

namespace lampwright {

struct VerdictText {
    QString word; ///< Empty where the meter has no target.
    QString reason;
    QColor color;
};

/// A reading that is no longer `current` counts as unsettled.
VerdictText verdictTextOf(const Meter& meter, const MeterReading& reading, bool current = true);
VerdictText verdictTextOf(const RoomReading& reading, bool current = true);

/// A list of rooms, and one of its rows.
FigureTable* newRoomTable(const QString& name);
FigureTable::Row roomRowOf(const RoomReading& reading, bool current = true);

/// Each rounded against the meter's target, and without a unit.
QString meanText(const Meter& meter, const MeterReading& reading);
QString uniformityText(const Meter& meter, const MeterReading& reading);

} // namespace lampwright
