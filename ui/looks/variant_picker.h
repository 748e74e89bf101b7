#pragma once

#include "ui/window/workbench.h"

class QComboBox;

namespace lampwright {

/// The list of designs to switch between, and the commands that keep, rename, delete and compare them.
class VariantPicker : public QWidget {
public:
    explicit VariantPicker(Workbench& workbench);

private:
    void refresh();
    void keep();
    void switchTo(Id variant);
    void renameDesign();
    void listForDeleting();
    void compare();

    Workbench& m_workbench;
    Document& m_document;
    QComboBox* m_choice;
    QMenu* m_deleteMenu;
    QList<QAction*> m_needVariants;
    std::vector<Item> m_listed;
};

} // namespace lampwright
