#include "ui/studio/studio.h"

#include "render/design/studio.h"
#include "ui/item_edits.h"
#include "ui/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

#include <QMenu>

namespace lampwright {
namespace {

Sitting sittingIn(const Workbench& workbench)
{
    const Viewport& viewport = workbench.viewport();
    const Document& document = workbench.document();
    return sittingOf(document.scene(), document.selection(), viewport.pointAt(QRectF(viewport.rect()).center()));
}

} // namespace

void installStudio(Workbench& workbench)
{
    QMenu* menu = workbench.addSubmenu(MenuSection::AddObjects, "Studio");
    menu->setIcon(icon("reflector"));
    menu->setToolTipsVisible(true);
    const auto addBoard = [&](BoardKind kind, const QString& text, const QString& help) {
        workbench.addCommand(menu, {.text = text, .help = help}, [&workbench, kind] {
            const Object board = newBoard(kind, sittingIn(workbench));
            addItems(workbench.document(), "Add " + board.name, {.objects = {board}});
        });
    };
    addBoard(BoardKind::WhiteReflector, "&White Reflector", "A soft fill, opposite the key.");
    addBoard(BoardKind::SilverReflector, "&Silver Reflector", "A stronger fill, which stays angled to catch the key.");
    addBoard(BoardKind::GoldReflector, "&Gold Reflector", "A warm fill, which stays angled to catch the key.");
    addBoard(BoardKind::Flag, "&Flag", "A black board that keeps the key off the background.");
    addBoard(BoardKind::Scrim, "S&crim", "A cloth before the key, which softens it.");
    menu->addSeparator();
    workbench.addCommand(
        menu, {.text = "&Ratio Meters", .help = "Two meters on the subject: its lit side against its shadow side."},
        [&workbench] {
            Document& document = workbench.document();
            addItems(document, "Add Ratio Meters", {.meters = newRatioMeters(document.scene(), sittingIn(workbench))});
            if (!document.selection().empty())
                document.select({document.selection().front()}); // The lit side, which sets the aperture.
        });
}

} // namespace lampwright
