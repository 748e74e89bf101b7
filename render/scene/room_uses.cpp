#include "render/scene/room_uses.h"

#include <algorithm>
#include <array>

namespace lampwright {

std::span<const RoomUse> roomUses()
{
    static constexpr auto uses = std::to_array<RoomUse>({
        {"office", 500, 0.6, 19, 150, 150, 100},
        {"meeting room", 500, 0.6, 19, 150, 150, 100},
        {"technical drawing", 750, 0.7, 16, 150, 150, 100},
        {"filing", 300, 0.4, 19, 100, 100, 75},
        {"archive", 200, 0.4, 25, 75, 75, 50},
        {"reception", 300, 0.6, 22, 100, 100, 75},
        {"entrance hall", 100, 0.4, 22, 50, 50, 30},
        {"waiting room", 200, 0.4},
        {"corridor", 100, 0.4, 28, 50, 50, 30, true},
        {"stairs", 100, 0.4, 25, 50, 50, 30, true},
        {"canteen", 200, 0.4, 22, 75, 75, 50},
        {"kitchen", 500, 0.6},
        {"washroom", 200, 0.4, 25, 75, 75, 50},
        {"store", 100, 0.4, 25, 50, 50, 30},
        {"plant room", 200, 0.4, 25, 50, 50, 30},
        {"classroom", 500, 0.6, 19, 150, 150, 100},
        {"lecture hall", 500, 0.6},
        {"library", 500, 0.6},
        {"gym", 300, 0.6, 0, 0, 0, 0, true},
        {"sales area", 300, 0.4, 22, 75, 75, 30},
        {"rough assembly", 300, 0.6, 25, 100, 100, 50},
        {"medium assembly", 500, 0.6, 22, 150, 150, 100},
        {"fine assembly", 750, 0.7, 19, 150, 150, 100},
        {"warehouse aisle", 150, 0.5, 0, 0, 0, 0, true},
        {"car park", 75, 0.4, 25, 50, 50, 30, true},
    });
    return uses;
}

const RoomUse* useNamed(const QString& key)
{
    const auto found =
        std::ranges::find_if(roomUses(), [&](const RoomUse& use) { return key == QLatin1String(use.key); });
    return found == roomUses().end() ? nullptr : &*found;
}

double surroundLux(double taskLux)
{
    return taskLux >= 750 ? 500 : taskLux >= 500 ? 300 : std::min(taskLux, 200.0);
}

} // namespace lampwright
