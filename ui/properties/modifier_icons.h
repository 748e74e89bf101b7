#pragma once

#include "render/lights/modifiers.h"

#include <QIcon>

namespace lampwright {

/// A face from in front, the larger the larger it is; a hard modifier from the side.
QIcon modifierIcon(const Modifier& modifier);
QIcon gridIcon();
QIcon barnDoorsIcon();
QIcon swatchIcon(const QColor& color);

} // namespace lampwright
