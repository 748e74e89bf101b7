#pragma once

#include "render/report/inventory.h"
#include "render/report/table.h"

namespace lampwright {

/// A row for each type.
Table partsListOf(const Inventory& inventory);

/// The types in one room, with their heights above its floor.
Table partsListOf(const Inventory& inventory, const Room& room);

/// For each type that has a page: its data, its polar curve and its UGR table.
Pages luminairePages(const Inventory& inventory);

/// The curves that those pages do not show.
std::vector<Curves::Kind> curvesWithoutPages(const Inventory& inventory);

} // namespace lampwright
