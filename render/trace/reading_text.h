#pragma once

#include "render/scene/scene.h"
#include "render/trace/reading.h"

#include <QJsonArray>
#include <QJsonObject>

// Readings as text. Each takes a scene and the readings of its meters, in their order.

namespace lampwright {

/// One line for each meter, aligned for a fixed-width font.
QString readingsAsTable(const Scene& scene, const std::vector<MeterReading>& readings);

/// One row for each point. No name is taken for a formula by a spreadsheet.
QString readingsAsCsv(const Scene& scene, const std::vector<MeterReading>& readings);
QString pointsAsCsvRows(const QString& name, const MeterReading& reading);

QString readingsAsJson(const Scene& scene, const std::vector<MeterReading>& readings, const QJsonArray& rooms = {});
QJsonObject readingAsJson(const Meter& meter, const MeterReading& reading);

/// As in JSON; empty without a target.
QString verdictKey(Verdict verdict);

/// One cell of a CSV file, which no spreadsheet takes for a formula.
QString csvText(QString text);

/// Rows of cells in columns that are as wide as they need be. The first is set left and the others right.
QString alignedTable(std::vector<QStringList> rows);

} // namespace lampwright
