#pragma once

#include <QRectF>

#include <optional>
#include <vector>

namespace lampwright {

/// Finds places for labels that are clear of each other and of whatever else has been marked.
class LabelPlacer {
public:
    explicit LabelPlacer(const QRectF& frame);

    void mark(const QRectF& area);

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
