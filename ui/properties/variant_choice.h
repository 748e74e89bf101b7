#pragma once

#include "ui/properties/companion.h"

namespace lampwright {

class Workbench;

/// Under a luminaire's profile: the variants of its file. It hides itself and `label` where that has only one.
Companion* newVariantChoice(Workbench& workbench, const Binding& binding, QWidget& label);

} // namespace lampwright
