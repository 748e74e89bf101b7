#pragma once

#include "render/report/sheet.h"
#include "render/scene/room.h"

// Rooms' walls on a plan. Every `toPaper` takes a place on the plan there.

namespace lampwright {

struct WalledRoom {
    struct Hole {
        OpeningType type;
        Side span;           ///< In a wall: along its inner face.
        double depth = 0;    ///< To the outside, or to the neighbour's face. 0 where the neighbour has drawn it.
        Polygon roofOutline; ///< Of a roof light.
    };

    Polygon outline;
    double thickness = 0; ///< 0 where a model has the walls.
    std::vector<Hole> holes;
};

/// In the same order. Each has its own openings, and those of its neighbours that come through to it.
std::vector<WalledRoom> walledRoomsOf(const std::vector<Room>& rooms);

/// With white floors.
void drawWalls(QPainter& painter, const QTransform& toPaper, const std::vector<WalledRoom>& rooms);
void drawOpenings(QPainter& painter, const QTransform& toPaper, const std::vector<WalledRoom>& rooms);

/// A line for each kind that the rooms have.
void drawOpeningsKey(Flow& flow, const std::vector<WalledRoom>& rooms, const TextStyle& style);

} // namespace lampwright
