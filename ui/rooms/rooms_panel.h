#pragma once

#include <QAction>

namespace lampwright {

class LiveRooms;
class Workbench;

/// Every room with its verdict, and below them the figures of the one last selected.
QWidget* makeRoomsPanel(Workbench& workbench, const LiveRooms& rooms, QAction* draw, const QList<QAction*>& openings);

} // namespace lampwright
