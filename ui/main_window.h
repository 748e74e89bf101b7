#pragma once

#include "ui/window/workbench.h"

namespace lampwright {

/// The workbench with every feature installed, in the layout that the user left it in.
class MainWindow : public Workbench {
public:
    explicit MainWindow(Document& document);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void restoreLayout();
};

} // namespace lampwright
