#pragma once

#include "render/report/inventory.h"
#include "render/report/labels.h"
#include "render/report/plan.h"
#include "render/report/plot_symbols.h"
#include "render/scene/scene.h"

namespace lampwright {

inline constexpr double plotKeyWidth = 52 * mm;

/// Where everything stands on the light plot's sheet.
struct PlotLayout {
    struct Mark {
        QPointF at;
        PlotSymbol symbol;
        std::optional<QLineF> aim;
    };

    QSizeF paper;
    QRectF frame;
    double scale = 1; ///< 50 for 1:50.
    dvec2 centre{0};  ///< The place in the middle of the frame.
    std::vector<Mark> lights;
    std::vector<QPolygonF> meters; ///< One point for a point meter.
    std::vector<PlanLabel> labels;
    size_t unnamed = 0; ///< Lights with room for their number at most.
    size_t unnamedRooms = 0;
    bool isKeyed = false; ///< Its lights are so many that they carry their types' keys, and no names.

    double unitsPerMetre() const { return 1000 * mm / scale; }
    QPointF onPaper(const dvec2& place) const { return frame.center() + pointOf((place - centre) * unitsPerMetre()); }
    QTransform toPaper() const;
    PlanWindow window() const;
};

/// At the largest usual scale that fits, on the first of `papers` that has room for the names. Throws Cancelled.
PlotLayout layOutPlot(const Scene& scene, const Inventory& inventory, const RayScene& geometry, bool isIndoors,
                      const std::vector<QSizeF>& papers, const Progress& progress);

} // namespace lampwright
