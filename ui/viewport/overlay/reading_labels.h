#pragma once

#include "render/report/isolines.h"
#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/tool_context.h"

namespace lampwright {

/// Places labels so that none covers an earlier one. Those of an `owner` that is selected show through surfaces.
class ReadingLabels {
public:
    ReadingLabels(Overlay& overlay, const ToolContext& context) : m_overlay(overlay), m_context(context) {}

    Overlay& overlay() const { return m_overlay; }
    bool isSelected(Id owner) const { return m_context.isSelected(owner); }
    /// Whether the point is in the picture, with nothing in front of it that counts.
    bool sees(Id owner, const dvec3& point) const;
    /// `room` is what is kept clear round it, in pixels.
    void add(Id owner, const dvec3& point, const QString& text, const QColor& color, const dvec2& room,
             double rise = 0);

private:
    Overlay& m_overlay;
    const ToolContext& m_context;
    std::vector<QRectF> m_taken;
};

struct ShownGrid {
    Id owner;
    const Meter& meter;
    const MeterReading& reading;
    const std::vector<Isoline>& isolines;
};

/// Its isolines and, unless `brief`, as many of its values as fit.
void drawGridValues(ReadingLabels& labels, const ShownGrid& grid, bool settled, bool brief);

} // namespace lampwright
