#pragma once

#include "ui/widgets/binding.h"

#include <QPushButton>

namespace lampwright {

class Workbench;

/// Names a linked model, profile or image, with a menu to choose, relink, reload, embed or remove it.
class FileButton : public QPushButton {
public:
    FileButton(Workbench& workbench, const Binding& binding);

    void refresh();

private:
    /// Nothing where the subjects differ.
    std::optional<FileLink> link() const;
    void showMenu();
    void choose();
    void load(const QString& path, bool embed);

    Workbench& m_workbench;
    const Binding& m_binding;
};

} // namespace lampwright
