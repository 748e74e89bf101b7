#pragma once

#include "render/report/polar_diagram.h"
#include "ui/theme.h"

namespace lampwright {

/// In the window's colours.
inline PolarStyle themedPolarStyle()
{
    return {{theme::accent, theme::axisZ, theme::good}, theme::outline.darker(115), theme::text};
}

} // namespace lampwright
