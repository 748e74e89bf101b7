#pragma once

#include "render/formats/outside.h"

class QWidget;

namespace lampwright {

/// Shows the user these outside files, and asks whether they may go into an output.
bool agreesTo(QWidget* window, const QStringList& paths, Taking taking);

} // namespace lampwright
