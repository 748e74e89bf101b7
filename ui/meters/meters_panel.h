#pragma once

#include <QList>

class QAction;
class QWidget;

namespace lampwright {

class LiveMeters;
class Workbench;

/// What the Meters dock holds: `tools` above the readings, and `commands` below them.
QWidget* makeMetersPanel(Workbench& workbench, const LiveMeters& meters, const QList<QAction*>& tools,
                         const QList<QAction*>& commands);

} // namespace lampwright
