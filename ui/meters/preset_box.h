#pragma once

#include "render/scene/meter.h"

#include <QComboBox>

namespace lampwright {

/// Offers the usual targets for kinds of room, and "No target".
class PresetBox : public QComboBox {
public:
    PresetBox();

    /// Shows the preset with these values, or "Custom".
    void follow(const MeterTarget& target);
    /// Gives `target` the values of the current preset.
    void applyTo(MeterTarget& target) const;

protected:
    /// Scrolling past it changes nothing.
    void wheelEvent(QWheelEvent* event) override;
};

} // namespace lampwright
