#pragma once

#include <QList>

class QAction;

namespace lampwright {

class Workbench;

/// The tools that place a point meter, a grid on a surface and a work plane.
QList<QAction*> addMeterTools(Workbench& workbench);

} // namespace lampwright
