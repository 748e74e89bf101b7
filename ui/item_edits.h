#pragma once

#include "ui/document.h"

namespace lampwright {

/// Inserts `items` as one undo step, and selects them.
void addItems(Document& document, const QString& text, const Scene& items);

/// Meters have no switch, and are left alone.
void switchItems(Document& document, const std::vector<Id>& ids, bool on);

} // namespace lampwright
