#include "ui/library/swap_dialog.h"

#include "render/scene/words.h"
#include "ui/library/library_list.h"
#include "ui/widgets/options_dialog.h"
#include "ui/widgets/small_parts.h"

#include <QPushButton>

namespace lampwright {

QString askForReplacement(QWidget* parent, size_t lights)
{
    OptionsDialog dialog(parent, "Swap Everywhere", "Swap " + counted(lights, "Light"));
    auto* library = new LibraryModel(&dialog);
    auto* list = new LibraryList(*library);
    QLineEdit* filter = filterField("swapFilter", "Filter by product, maker, figures, file or folder");
    list->setDragDropMode(QAbstractItemView::NoDragDrop);
    list->setMinimumSize(360, 380);
    dialog.form().addRow(filter);
    dialog.form().addRow(list);

    const auto follow = [&] { dialog.acceptButton().setEnabled(list->chosenEntry() != nullptr); };
    QObject::connect(list->selectionModel(), &QItemSelectionModel::selectionChanged, list, follow);
    QObject::connect(filter, &QLineEdit::textChanged, list, [&](const QString& text) {
        library->setFilter(text);
        list->setCurrentIndex(library->index(0));
        follow();
    });
    QObject::connect(list, &QListView::doubleClicked, &dialog, &QDialog::accept);
    library->scan(libraryFolders());
    follow();
    return dialog.exec() == QDialog::Accepted && list->chosenEntry() ? list->chosenEntry()->path : QString();
}

} // namespace lampwright
