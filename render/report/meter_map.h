#pragma once

#include "render/report/sheet.h"
#include "render/trace/reading.h"

namespace lampwright {

/// A grid meter as seen from its front: bands of false colour, the readings, and a legend below.
void drawMeterMap(QPainter& painter, const QRectF& room, const Meter& meter, const MeterReading& reading);

} // namespace lampwright
