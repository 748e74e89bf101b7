#pragma once

#include "render/scene/error.h"
#include "ui/widgets/binding.h"

#include <QPushButton>

namespace lampwright {

class Workbench;

/// What a file gives for each variant that is wanted of it. Models and images have only the one without a name.
using LinksByVariant = std::map<QString, FileLink>;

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
    void reload();
    void toggleEmbedding();
    void load(const QString& path, const std::function<LinksByVariant(const Progress&)>& read);

    Workbench& m_workbench;
    const Binding& m_binding;
};

} // namespace lampwright
