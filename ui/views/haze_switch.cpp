#include "ui/views/haze_switch.h"

#include "ui/window/workbench.h"

#include <QAction>

namespace lampwright {

void installHazeSwitch(Workbench& workbench)
{
    constexpr double usualDensity = 0.02;
    Document& document = workbench.document();
    QAction* action = workbench.addCommand(
        MenuSection::ViewPicture, {"Ha&ze", {}, {}, "Shows the beams in the air. Meters read as in clear air."},
        [&document, last = usualDensity]() mutable {
            const double before = document.scene().haze.density;
            const double density = before > 0 ? 0 : last;
            last = before > 0 ? before : last;
            document.edit(density > 0 ? "Add haze" : "Clear the haze",
                          [density](Scene& scene) { scene.haze.density = density; });
        });
    action->setCheckable(true);
    const auto follow = [action, &document] { action->setChecked(document.scene().haze.density > 0); };
    QObject::connect(&document, &Document::sceneChanged, action, follow);
    follow();
}

} // namespace lampwright
