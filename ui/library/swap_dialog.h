#pragma once

#include <QString>

class QWidget;

namespace lampwright {

/// Asks which luminaire of the library is to replace that many lights. Returns its path; empty if cancelled.
QString askForReplacement(QWidget* parent, size_t lights);

} // namespace lampwright
