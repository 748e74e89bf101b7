#include "ui/library/library_dock.h"

#include "render/lights/traits.h"
#include "render/scene/words.h"
#include "ui/library/library_list.h"
#include "ui/library/luminaire_commands.h"
#include "ui/theme.h"
#include "ui/widgets/small_parts.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace lampwright {
namespace {

class LibraryPanel : public QWidget {
public:
    explicit LibraryPanel(Workbench& workbench);

    void focusFilter()
    {
        m_filter->setFocus();
        m_filter->selectAll();
    }

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* buildHeader();
    QLayout* buildFooter();
    void listFolders(QMenu& menu);
    void setFolders(QStringList folders);
    void addChosen();
    void showCount();
    void enableButtons();

    Workbench& m_workbench;
    LibraryModel* m_library = new LibraryModel(this);
    LibraryList* m_list = new LibraryList(*m_library);
    QLineEdit* m_filter = filterField("libraryFilter", "Filter by product, maker, figures, file or folder");
    QLabel* m_count = plainLabel({}, "muted");
    QPushButton* m_add = new QPushButton("Add");
    QPushButton* m_swap = new QPushButton("Swap");
    QPushButton* m_swapAll = new QPushButton("Swap Everywhere");
    bool m_hasScanned = false;
};

LibraryPanel::LibraryPanel(Workbench& workbench) : m_workbench(workbench)
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addLayout(buildHeader());
    column->addWidget(m_list);
    column->addLayout(buildFooter());

    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_library->setFilter(text);
        m_list->setCurrentIndex(m_library->index(0));
    });
    connect(m_filter, &QLineEdit::returnPressed, this, &LibraryPanel::addChosen);
    // Not activated(), which some desktops send for a single click.
    connect(m_list, &QListView::doubleClicked, this, &LibraryPanel::addChosen);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter})
        m_list->addAction({}, key, this, &LibraryPanel::addChosen)->setShortcutContext(Qt::WidgetShortcut);
    connect(m_add, &QPushButton::clicked, this, &LibraryPanel::addChosen);
    connect(m_swap, &QPushButton::clicked, this,
            [this] { swapSelectedLights(m_workbench, m_list->chosenEntry()->path); });
    connect(m_swapAll, &QPushButton::clicked, this,
            [this] { swapEverywhere(m_workbench, m_list->chosenEntry()->path); });
    connect(m_library, &LibraryModel::progressed, this, &LibraryPanel::showCount);
    connect(m_library, &LibraryModel::modelReset, this, &LibraryPanel::enableButtons);
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, &LibraryPanel::enableButtons);
    connect(&workbench.document(), &Document::selectionChanged, this, &LibraryPanel::enableButtons);
}

void LibraryPanel::showEvent(QShowEvent* /*event*/)
{
    if (!std::exchange(m_hasScanned, true))
        m_library->scan(libraryFolders());
}

QLayout* LibraryPanel::buildHeader()
{
    auto* folders = new QToolButton;
    auto* menu = new QMenu(folders);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { listFolders(*menu); });
    folders->setObjectName("libraryFolders");
    folders->setText("Folders");
    folders->setToolTip("Your folders of IES, EULUMDAT, GLDF and zip files");
    folders->setIcon(icon("open"));
    connect(folders, &QToolButton::clicked, menu,
            [folders, menu] { menu->popup(folders->mapToGlobal(folders->rect().bottomLeft())); });

    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 2, 6, 0);
    row->addWidget(m_filter);
    row->addWidget(folders);
    return row;
}

QLayout* LibraryPanel::buildFooter()
{
    m_count->setObjectName("libraryCount");
    m_count->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_add->setObjectName("libraryAdd");
    m_add->setToolTip("Hangs it over the middle of the view. Or drag it to the viewport.");
    m_swap->setObjectName("librarySwap");
    m_swap->setToolTip("Puts it in the place of the selected lights.");
    m_swapAll->setObjectName("librarySwapEverywhere");
    m_swapAll->setToolTip("Puts it in the place of all lights that are like the selected ones.");
    auto* grid = new QGridLayout;
    grid->setContentsMargins(8, 2, 6, 6);
    grid->setColumnStretch(0, 1);
    grid->addWidget(m_count, 0, 0);
    grid->addWidget(m_add, 0, 1);
    grid->addWidget(m_swap, 0, 2);
    grid->addWidget(m_swapAll, 1, 1, 1, 2);
    return grid;
}

void LibraryPanel::listFolders(QMenu& menu)
{
    menu.clear();
    menu.addAction("&Add Folder…", this, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(window(), "Add Folder"); !folder.isEmpty())
            setFolders(libraryFolders() << folder);
    });
    menu.addAction("&Read Again", this, [this] { m_library->scan(libraryFolders()); });
    menu.addSeparator();
    for (const QString& folder : libraryFolders()) {
        menu.addAction("Stop Listing " + QDir::toNativeSeparators(folder).replace('&', "&&"), this, [this, folder] {
            QStringList folders = libraryFolders();
            folders.removeAll(folder);
            setFolders(folders);
        });
    }
}

void LibraryPanel::setFolders(QStringList folders)
{
    folders.removeDuplicates();
    setLibraryFolders(folders);
    m_library->scan(folders);
}

void LibraryPanel::addChosen()
{
    if (const LibraryEntry* entry = m_list->chosenEntry())
        addLuminaire(m_workbench, entry->path);
}

void LibraryPanel::showCount()
{
    const size_t count = m_library->entryCount();
    const auto shown = static_cast<size_t>(m_library->rowCount());
    m_count->setText(m_library->isScanning()       ? QString("%L1 so far…").arg(count)
                     : shown < count               ? QString("%L1 of %L2").arg(shown).arg(count)
                     : count == mostLibraryEntries ? QString("First %L1").arg(count)
                                                   : counted(count, "fixture"));
}

void LibraryPanel::enableButtons()
{
    const Document& document = m_workbench.document();
    const bool hasLight = std::ranges::any_of(document.scene().lights, [&](const Light& light) {
        return traitsOf(light).hasPosition && document.isSelected(light.id);
    });
    m_add->setEnabled(m_list->chosenEntry() != nullptr);
    m_swap->setEnabled(m_add->isEnabled() && hasLight);
    m_swapAll->setEnabled(m_swap->isEnabled());
}

} // namespace

void installLibrary(Workbench& workbench)
{
    auto* panel = new LibraryPanel(workbench);
    QDockWidget* dock = workbench.addDock("Library", panel, Qt::LeftDockWidgetArea);
    const MenuEntry entry{"Luminaire from Li&brary",
                          "luminaire",
                          {"Ctrl+5"},
                          "Shows the generic fixtures and your own IES, EULUMDAT and GLDF files."};
    QAction* action = workbench.addCommand(MenuSection::AddLights, entry, [dock, panel] {
        bringForward(dock);
        dock->activateWindow();
        panel->focusFilter();
    });
    workbench.addToToolBar(ToolBarSection::Add, action);
}

} // namespace lampwright
