#pragma once

#include "ui/properties/pages.h"

namespace lampwright {

/// The layout that all of the selection belongs to, or null.
const Layout* selectedLayout(const Document& document);

/// Its rows for the Properties panel.
Section layoutSection(const Layout& layout);

} // namespace lampwright
