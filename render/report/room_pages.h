#pragma once

#include "render/design/room_reading.h"
#include "render/report/inventory.h"
#include "render/report/table.h"
#include "render/scene/error.h"

// `readings` are those of the scene's rooms, in their order.

namespace lampwright {

/// A row for each room, with its figures beside their targets.
Table roomSummaryOf(const Scene& scene, const std::vector<RoomReading>& readings);

/// A page for each room, and more where its tables need them. Throws Cancelled.
Pages roomPages(const Scene& scene, const Inventory& inventory, const std::vector<RoomReading>& readings,
                const QSizeF& paper, const Progress& progress);

} // namespace lampwright
