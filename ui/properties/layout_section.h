#pragma once

#include "ui/properties/pages.h"

namespace lampwright {

/// The rows of a selected layout.
Section layoutSection(const Layout& layout);

} // namespace lampwright
