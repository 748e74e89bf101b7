#pragma once

#include "render/trace/reading.h"

// Readings as text. Each takes the meters and their readings in the same order.

namespace lampwright {

/// One line for each meter, aligned for a fixed-width font.
QString readingsAsTable(const std::vector<Meter>& meters, const std::vector<MeterReading>& readings);

/// One row for each point. No name is taken for a formula by a spreadsheet.
QString readingsAsCsv(const std::vector<Meter>& meters, const std::vector<MeterReading>& readings);

QString readingsAsJson(const std::vector<Meter>& meters, const std::vector<MeterReading>& readings);

/// One cell of a CSV file, which no spreadsheet takes for a formula.
QString csvText(QString text);

/// Rows of cells in columns that are as wide as they need be. The first is set left and the others right.
QString alignedTable(std::vector<QStringList> rows);

} // namespace lampwright
