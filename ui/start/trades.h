#pragma once

#include <QStringList>

namespace lampwright {

class Workbench;

enum class Trade { Everything, Rooms, Studio, Stage, Learning };

/// What a trade has in sight, by object names. All else stays in the menus.
struct TradeTools {
    QString title;
    QStringList docks;   ///< The first is in front.
    QStringList buttons; ///< Of those that not every trade has.
};

const TradeTools& toolsOf(Trade trade);

void showButtonsOf(Workbench& workbench, Trade trade);
void showDocksOf(Workbench& workbench, Trade trade);

} // namespace lampwright
