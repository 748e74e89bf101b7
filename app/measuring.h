#pragma once

#include "app/command.h"
#include "render/trace/reading.h"

// What the commands that trace have in common.

namespace lampwright {

QCommandLineOption bouncesOption();
QCommandLineOption precisionOption();

std::optional<int> bouncesOf(const Arguments& arguments);
MeasureOptions measureOptionsOf(const Arguments& arguments);

/// Names each meter that has points short of the precision, on standard error.
void warnIfUnsettled(const std::vector<Meter>& meters, const std::vector<MeterReading>& readings);

} // namespace lampwright
