#pragma once

#include "ui/window/workbench.h"

class QTabBar;

namespace lampwright {

/// A tab for the base scene and for each look, and the commands that make, rename and delete looks.
class LookTabs : public QWidget {
public:
    explicit LookTabs(Workbench& workbench);

private:
    void refresh();
    void showTab(int tab);
    void addLook();
    void renameLook();
    void deleteLook();

    Workbench& m_workbench;
    Document& m_document;
    QTabBar* m_tabs;
    QList<QAction*> m_needLook;
};

} // namespace lampwright
