#pragma once

#include "render/report/table.h"
#include "render/trace/reading.h"

// Figures and verdicts as the report prints them.

namespace lampwright {

QString printed(const Figure& figure);

/// "≥ 500", or empty.
QString printedTarget(const Figure& figure);

Table::Cell verdictCell(Verdict verdict);

/// Null if it is not among them.
const Figure* findFigure(const std::vector<Figure>& all, const FigureKind& kind);

} // namespace lampwright
