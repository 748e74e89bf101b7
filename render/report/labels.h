#pragma once

#include "render/report/sheet.h"

#include <optional>
#include <vector>

namespace lampwright {

struct PlanLabel {
    QString text;
    QRectF area;
    QRectF symbol; ///< What it names.
    TextStyle style;
};

/// With a leader to each symbol that is not right beside its label. A backing fades what lies under it.
void drawLabels(QPainter& painter, const std::vector<PlanLabel>& labels, bool isBacked = true);

/// What a line of text takes up as a label.
QSizeF labelSizeOf(const QString& text, const TextStyle& style);

/// Finds places for labels that are clear of each other and of whatever else has been marked.
class LabelPlacer {
public:
    explicit LabelPlacer(const QRectF& frame);

    void mark(const QRectF& area);
    /// Marks it if it is free.
    bool take(const QRectF& area);

    /// The nearest free place beside `symbol` that is no more than `reach` further off, which it then marks.
    std::optional<QRectF> place(const QRectF& symbol, const QSizeF& label, double reach);

private:
    QRect cellsUnder(const QRectF& area) const;
    bool isFree(const QRectF& area) const;

    QRectF m_frame;
    QSize m_cells;
    std::vector<bool> m_taken;
};

} // namespace lampwright
