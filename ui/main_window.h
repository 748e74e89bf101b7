#pragma once

#include "ui/window/workbench.h"

namespace lampwright {

class Project;

/// The workbench with every feature installed, in the layout that the user left it in.
class MainWindow : public Workbench {
public:
    explicit MainWindow(Document& document);

    Project& project() const { return *m_project; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void restoreLayout();

    Project* m_project;
};

} // namespace lampwright
