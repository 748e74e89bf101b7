#pragma once

#include <QString>

class QWidget;

namespace lampwright {

/// Trimmed, and empty if cancelled.
QString askForName(QWidget* parent, const QString& title, const QString& acceptText, const QString& suggestion);

} // namespace lampwright
