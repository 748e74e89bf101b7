#pragma once

#include "render/scene/property.h"
#include "render/scene/scene.h"

namespace lampwright {

/// A row of the property table with what only the panel needs, or another way to state one (lumens for candela).
template <typename Owner>
struct PanelRow : Property<Owner> {
    QString heading;
    QString absentText;
    /// In effect while the value is absent, or else where it starts once it is set.
    std::function<Value(const Owner&)> fallback;
};

/// For every owner that propertiesOf() knows but Cue. A new row of the property table shows up here by itself.
template <typename Owner>
const std::vector<PanelRow<Owner>>& panelRowsOf();

} // namespace lampwright
