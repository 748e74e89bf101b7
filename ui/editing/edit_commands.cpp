#include "ui/editing/edit_commands.h"

#include "render/scene/item_kinds.h"
#include "ui/editing/clipboard.h"
#include "ui/item_edits.h"
#include "ui/window/workbench.h"

namespace lampwright {
namespace {

void deleteSelection(Document& document, const QString& text)
{
    document.edit(text, [&](Scene& scene) { removeItems(scene, document.selection()); });
}

void toggleSelection(Document& document)
{
    bool anyOn = false;
    visitItems(document.scene(), document.selection(), [&](const auto& item) {
        if constexpr (requires { item.enabled; })
            anyOn = anyOn || item.enabled;
    });
    switchItems(document, document.selection(), !anyOn);
}

void addHistoryCommands(Workbench& workbench)
{
    Document& document = workbench.document();
    QUndoStack& stack = document.undoStack();
    QAction* undo = workbench.addCommand(MenuSection::EditHistory, {"&Undo", "undo", QKeySequence::Undo}, [&document] {
        if (document.inGesture())
            document.cancelGesture();
        else
            document.undoStack().undo();
    });
    QAction* redo =
        workbench.addCommand(MenuSection::EditHistory, {"&Redo", "redo", {"Ctrl+Shift+Z"}}, [&stack] { stack.redo(); });
    redo->setShortcuts({redo->shortcut(), QKeySequence("Ctrl+Y")});
    const auto follow = [&stack, undo, redo] {
        undo->setEnabled(stack.canUndo());
        undo->setText(("&Undo " + stack.undoText().replace('&', "&&")).trimmed());
        redo->setEnabled(stack.canRedo());
        redo->setText(("&Redo " + stack.redoText().replace('&', "&&")).trimmed());
    };
    QObject::connect(&stack, &QUndoStack::indexChanged, undo, follow);
    follow();
    workbench.addToToolBar(ToolBarSection::History, undo);
    workbench.addToToolBar(ToolBarSection::History, redo);
}

} // namespace

void installEditCommands(Workbench& workbench)
{
    using enum MenuSection;
    Document& document = workbench.document();
    addHistoryCommands(workbench);

    workbench.addSelectionCommand(EditClipboard, {"Cu&t", "", QKeySequence::Cut}, [&document] {
        copySelection(document);
        deleteSelection(document, "Cut");
    });
    workbench.addSelectionCommand(EditClipboard, {"&Copy", "", QKeySequence::Copy},
                                  [&document] { copySelection(document); });
    workbench.addCommand(EditClipboard, {"&Paste", "", QKeySequence::Paste}, [&workbench] { pasteItems(workbench); });

    workbench.addSelectionCommand(EditItems, {"&Duplicate", "duplicate", {"Ctrl+D"}}, [&document] {
        addItems(document, "Duplicate", extractItems(document.scene(), document.selection()));
    });
    workbench.addSelectionCommand(EditItems, {"De&lete", "delete", Qt::Key_Delete},
                                  [&document] { deleteSelection(document, "Delete"); });
    workbench.addSelectionCommand(EditItems, {"&Switch On or Off", "", Qt::Key_T},
                                  [&document] { toggleSelection(document); });

    workbench.addCommand(EditSelection, {"Select &All", "", QKeySequence::SelectAll},
                         [&document] { document.select(selectableIds(document.scene())); });
    workbench.addCommand(EditSelection, {"Select All L&ights", "", {"Ctrl+L"}},
                         [&document] { document.select(selectableIds({.lights = document.scene().lights})); });
    workbench.addSelectionCommand(EditSelection, {"Select &None", "", {"Ctrl+Shift+A"}},
                                  [&document] { document.select({}); });
}

} // namespace lampwright
