#pragma once

#include "render/scene/picture.h"
#include "ui/viewport/overlay/overlay.h"

namespace lampwright {

/// The false colour scale in the viewport's corner. It keeps its image between paints, to draw and upload it once.
class Legend {
public:
    void draw(Overlay& overlay, const Display& display, bool bounced);

private:
    using Look = std::tuple<View, FalseColorScale, bool, double>;

    Look m_look;
    QImage m_image;
};

/// A false colour picture for a file, with its legend in the corner.
QImage withLegend(const Picture& picture, const Display& display, bool bounced);

} // namespace lampwright
