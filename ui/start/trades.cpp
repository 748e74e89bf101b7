#include "ui/start/trades.h"

#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

namespace lampwright {
namespace {

const std::array<TradeTools, 5>& allTrades()
{
    static const std::array<TradeTools, 5> trades{{
        {"&Everything", {"Outliner", "Library", "Meters", "Rooms", "Mixer"}, {}},
        {"&Rooms",
         {"Rooms", "Outliner", "Library", "Meters"},
         {"Daylight", "Luminaire from Library", "Arrange", "Aim Here", "Place on Surface", "Point Meter", "Fill Room",
          "Solve", "Plan", "See Inside", "Draw Room"}},
        {"&Studio",
         {"Outliner", "Meters", "Mixer"},
         {"Starter Rig", "Aim Here", "Light Head-On", "Highlight Here", "Rim-Light Edge", "Drag Shadow",
          "Pull Nearer or Further", "Look Through Light", "Point Meter", "Cameras"}},
        {"S&tage",
         {"Mixer", "Outliner", "Library", "Cues"},
         {"Luminaire from Library", "Arrange", "Aim Here", "Look Through Light", "Mixer", "Timeline", "Cameras"}},
        {"&Learning", {"Explain", "Outliner"}, {"Sun", "Aim Here", "Explain a Point"}},
    }};
    return trades;
}

} // namespace

const TradeTools& toolsOf(Trade trade)
{
    return allTrades()[static_cast<size_t>(trade)];
}

void showButtonsOf(Workbench& workbench, Trade trade)
{
    QSet<QString> others;
    for (const TradeTools& tools : allTrades())
        for (const QString& name : tools.buttons)
            if (trade != Trade::Everything && !toolsOf(trade).buttons.contains(name))
                others << name;
    workbench.hideButtons(others);
}

void showDocksOf(Workbench& workbench, Trade trade)
{
    const QStringList& wanted = toolsOf(trade).docks;
    for (QDockWidget* dock : workbench.findChildren<QDockWidget*>())
        dock->setVisible(dock->objectName() == "Properties" || wanted.contains(dock->objectName()));
    bringForward(workbench.findChild<QDockWidget*>(wanted.front()));
}

} // namespace lampwright
