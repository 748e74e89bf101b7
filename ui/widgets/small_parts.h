#pragma once

#include <QAbstractScrollArea>
#include <QBoxLayout>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>

namespace lampwright {

/// Shows its text as typed, whatever markup that holds. `role` picks a variant of the theme: "muted", "warning" or
/// "heading".
QLabel* plainLabel(const QString& text, const char* role = "");

/// A plain label of several lines, indented as a dock's text is.
QLabel* wrappedNote(const char* name, const char* role);

/// Each button is named `prefix` and its action's name.
QHBoxLayout* buttonRowOf(const QString& prefix, const QList<QAction*>& actions);

/// `purpose` reads like "Filter by name".
QLineEdit* filterField(const char* name, const QString& purpose);

/// Says why a list is empty. Call it while that paints.
void paintEmptyNote(const QAbstractScrollArea& list, const QString& text);

/// Opens it, in front of any that it shares tabs with.
void bringForward(QDockWidget* dock);

} // namespace lampwright
