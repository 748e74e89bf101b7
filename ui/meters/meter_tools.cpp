#include "ui/meters/meter_tools.h"

#include "render/design/fitting.h"
#include "render/scene/meter_grid.h"
#include "render/scene/rounding.h"
#include "render/scene/words.h"
#include "ui/item_edits.h"
#include "ui/theme.h"
#include "ui/viewport/tool.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

#include <QAction>

namespace lampwright {
namespace {

/// The meter that a click on the surface gives.
using MeterFit = std::optional<Meter> (*)(const ToolContext&, const Pick&);

std::optional<Meter> fitPoint(const ToolContext& /*context*/, const Pick& surface)
{
    Meter meter;
    meter.name = "Meter";
    meter.position = withoutNoise(surface.position);
    meter.direction = withoutNoise(surface.normal);
    return meter;
}

std::optional<Meter> fitFace(const ToolContext& context, const Pick& surface)
{
    return gridOnFace(context.scene, context.surfaces, surface, context.pixelSizeAt(surface.position));
}

std::optional<Meter> fitRoom(const ToolContext& context, const Pick& surface)
{
    const std::optional<RoomOutline> room = roomAt(context.scene, context.surfaces, surface);
    return room ? std::optional(workPlaneOf(*room)) : std::nullopt;
}

QString gridText(const Meter& meter)
{
    const ivec2 cells = cellsOf(meter);
    return QString("%1 × %2, %3 × %4 points")
        .arg(lengthText(meter.size->x), lengthText(meter.size->y))
        .arg(cells.x)
        .arg(cells.y);
}

void drawProposedGrid(Overlay& overlay, const Meter& meter)
{
    if (!meter.size)
        return;
    const Path outline = rectanglePath(meter.position, aimOf(meter.direction, meter.across), *meter.size);
    overlay.fill({outline.begin(), outline.end() - 1}, faded(theme::meter, 0.18));
    overlay.stroke(outline, {theme::meter});
}

/// A click takes the fitted meter. A drag draws a grid's rectangle on the surface, or carries a point meter along.
class MeterDrag : public Drag {
public:
    MeterDrag(const ToolContext& context, const Pick& start, const Meter& fitted)
        : m_context(context), m_start(start.position), m_fitted(fitted), m_meter(fitted)
    {
    }

    QString move(const Pointer& pointer) override
    {
        if (!m_fitted.size) {
            if (const std::optional<Pick> surface = m_context.surfaceAt(pointer.pixel))
                m_meter = *fitPoint(m_context, *surface);
            return {};
        }
        const Aim aim = aimOf(m_fitted.direction, m_fitted.across);
        const dvec3 end =
            planeCrossing(m_context.projection.rayThrough(pointer.pixel), m_start, aim.direction).value_or(m_start);
        const dvec2 size = abs(dvec2(dot(end - m_start, aim.across), dot(end - m_start, aim.up)));
        if (std::min(size.x, size.y) > m_context.pixelSizeAt(m_start)) {
            const dvec3 lift = dot(m_fitted.position - m_start, aim.direction) * aim.direction;
            m_meter = tidyGrid((m_start + end) / 2.0 + lift, aim, size);
            m_meter.name = m_fitted.name;
        }
        return gridText(m_meter);
    }

    void finish() override { addItems(m_context.document, "Add Meter", {.meters = {m_meter}}); }
    void click(const Pointer& /*pointer*/) override { finish(); }
    void draw(Overlay& overlay) const override { drawProposedGrid(overlay, m_meter); }

private:
    ToolContext m_context;
    dvec3 m_start;
    Meter m_fitted;
    Meter m_meter;
};

class MeterTool : public Tool {
public:
    MeterTool(MeterFit fit, QString advice) : m_fit(fit), m_advice(std::move(advice)) {}

    QString hint(const ToolContext& context, const Pointer& pointer) const override
    {
        const std::optional<Meter> meter = fitted(context, pointer);
        if (!meter)
            return {};
        // Naming the place makes the hint change, and so the outline move, from one desk to its twin.
        return meter->size ? QString("Click for a grid of %1 at %L2, %L3, %L4, or drag a rectangle.")
                                 .arg(gridText(*meter))
                                 .arg(meter->position.x, 0, 'f', 1)
                                 .arg(meter->position.y, 0, 'f', 1)
                                 .arg(meter->position.z, 0, 'f', 1)
                           : m_advice;
    }

    std::unique_ptr<Drag> press(const ToolContext& context, const Pointer& pointer) override
    {
        const std::optional<Meter> meter = fitted(context, pointer);
        return meter ? std::make_unique<MeterDrag>(context, *context.surfaceAt(pointer.pixel), *meter) : nullptr;
    }

    QString advice() const override { return m_advice; }

    void draw(Overlay& overlay, const ToolContext& context, const std::optional<Pointer>& pointer,
              bool /*dragging*/) const override
    {
        if (const std::optional<Meter> meter = pointer ? fitted(context, *pointer) : std::nullopt)
            drawProposedGrid(overlay, *meter);
    }

private:
    std::optional<Meter> fitted(const ToolContext& context, const Pointer& pointer) const
    {
        const std::optional<Pick> surface = context.surfaceAt(pointer.pixel);
        return surface ? m_fit(context, *surface) : std::nullopt;
    }

    MeterFit m_fit;
    QString m_advice;
};

} // namespace

QList<QAction*> addMeterTools(Workbench& workbench)
{
    QList<QAction*> actions;
    const auto add = [&](MeterFit fit, const QString& text, const char* iconName, const QString& keys,
                         const QString& advice) {
        actions << workbench.viewport().addTool(std::make_unique<MeterTool>(fit, advice), text, icon(iconName), keys);
        actions.back()->setToolTip(actions.back()->toolTip() + '\n' + advice);
        actions.back()->setIconText(QString(text).remove(" Meter"));
        workbench.addToMenu(MenuSection::AddMeters, actions.back());
    };
    add(fitPoint, "Point Meter", "meter", "C", "Click a surface to read the lux there.");
    add(fitFace, "Grid Meter", "meter-grid", "V", "Click a flat surface to cover it with a grid, or drag a rectangle.");
    add(fitRoom, "Work Plane", "work-plane", "Shift+V",
        "Click in a room for a grid 0.8 m above its floor, or drag a rectangle on the floor.");
    return actions;
}

} // namespace lampwright
