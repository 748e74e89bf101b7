#pragma once

#include "render/design/setup.h"
#include "render/report/sheet.h"

namespace lampwright {

enum class SetupSide {
    Plan, ///< From above, with the camera at the bottom.
    Side, ///< From the camera's right, with the camera on the left.
};

/// The setup to scale, with its entries numbered from 1 and named.
void drawSetupView(QPainter& painter, const QRectF& frame, const Scene& scene, const Setup& setup, SetupSide side);

} // namespace lampwright
