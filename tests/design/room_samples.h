#pragma once

#include "render/design/room_check.h"
#include "tests/support/scenes.h"

namespace lampwright::test {

/// Read all over, and as new.
inline Room bareRoom(const Polygon& outline, double height, double reflectance)
{
    Room room{.outline = outline,
              .height = height,
              .reflectance = {reflectance, reflectance, reflectance},
              .border = 0,
              .maintenance = 1};
    room.name = "Room";
    return room;
}

/// 70 m².
inline Room lShapedOffice()
{
    Room room{.outline = {{0, 0}, {9, 0}, {9, 5}, {5, 5}, {5, 10}, {0, 10}}};
    room.name = "Office";
    return room;
}

inline Light ceilingPanel(const dvec3& position, double lumens = 3600)
{
    Light panel = areaLight(position, {0, -1, 0}, {0.6, 0.6}, lumens);
    panel.watts = 30;
    return panel;
}

} // namespace lampwright::test
