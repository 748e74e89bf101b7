#include "ui/meters/preset_box.h"

#include "render/scene/meter_grid.h"

#include <QAbstractItemView>
#include <QWheelEvent>

namespace lampwright {

PresetBox::PresetBox()
{
    setPlaceholderText("Custom");
    setToolTip("Usual targets, after EN 12464-1. They are a starting point, and no proof of compliance.");
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    for (const RoomPreset& preset : roomPresets())
        addItem(QString("%1: %2 lx").arg(preset.name).arg(preset.lux));
    addItem("No target");
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + 16);
}

void PresetBox::follow(const MeterTarget& target)
{
    const auto presets = roomPresets();
    const auto found = std::ranges::find_if(presets, [&](const RoomPreset& preset) {
        return target.lux == preset.lux && target.uniformity == preset.uniformity;
    });
    const bool isCustom = found == presets.end() && (target.lux || target.uniformity);
    setCurrentIndex(isCustom ? -1 : static_cast<int>(found - presets.begin()));
}

void PresetBox::applyTo(MeterTarget& target) const
{
    const auto presets = roomPresets();
    const RoomPreset* preset = currentIndex() < std::ssize(presets) ? &presets[currentIndex()] : nullptr;
    target.lux = preset ? std::optional(preset->lux) : std::nullopt;
    target.uniformity = preset ? std::optional(preset->uniformity) : std::nullopt;
}

void PresetBox::wheelEvent(QWheelEvent* event)
{
    event->ignore();
}

} // namespace lampwright
