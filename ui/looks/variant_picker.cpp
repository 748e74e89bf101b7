#include "ui/looks/variant_picker.h"

#include "render/scene/looks.h"
#include "render/scene/variants.h"
#include "ui/looks/name_dialog.h"
#include "ui/looks/variant_dialog.h"
#include "ui/theme.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/small_parts.h"

#include <QBoxLayout>
#include <QMenu>
#include <QToolButton>

namespace lampwright {

VariantPicker::VariantPicker(Workbench& workbench)
    : m_workbench(workbench),
      m_document(workbench.document()),
      m_choice(new ChoiceBox),
      m_deleteMenu(new QMenu("&Delete Variant", &workbench))
{
    QMenu* menu = workbench.addSubmenu(MenuSection::ToolsDesign, "Variant&s");
    workbench.addCommand(menu, {"&Keep as Variant…", "duplicate", {}, "Puts a copy of this lighting design aside."},
                         [this] { keep(); });
    QAction* comparing = workbench.addCommand(
        menu, {"&Compare Variants…", "", {}, "Shows every design's figures side by side."}, [this] { compare(); });
    comparing->setIconText("Compare");
    QAction* renaming = workbench.addCommand(menu, {"&Rename Design…"}, [this] { renameDesign(); });
    m_needVariants = {comparing, renaming, menu->addMenu(m_deleteMenu)};

    m_choice->setObjectName("designInUse");
    m_choice->setAccessibleName("Design in use");
    m_choice->setToolTip("Switches to another variant. The design that you leave is kept.");
    m_choice->setFixedWidth(150);
    auto* compareButton = new QToolButton;
    compareButton->setDefaultAction(comparing);
    compareButton->setObjectName("compareVariants");
    auto* more = new QToolButton;
    more->setIcon(icon("more"));
    more->setText("Variants");
    more->setToolTip("Keep, rename or delete a variant");
    more->setMenu(menu);
    more->setPopupMode(QToolButton::InstantPopup);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(plainLabel("Design:", "muted"));
    row->addWidget(m_choice);
    row->addWidget(compareButton);
    row->addWidget(more);

    connect(m_choice, &QComboBox::activated, this, [this](int index) { switchTo(m_listed.at(index).id); });
    connect(m_deleteMenu, &QMenu::aboutToShow, this, &VariantPicker::listForDeleting);
    connect(&m_document, &Document::playheadMoved, this, &VariantPicker::refresh);
    refresh();
}

void VariantPicker::refresh()
{
    const std::vector<Item> designs = designsOf(m_document.scene());
    if (std::exchange(m_listed, designs) == designs)
        return;
    m_choice->clear();
    for (const Item& design : designs) {
        m_choice->addItem(design.name);
        if (!design.id)
            m_choice->setCurrentIndex(m_choice->count() - 1);
    }
    for (QAction* action : std::as_const(m_needVariants))
        action->setEnabled(designs.size() > 1);
}

void VariantPicker::keep()
{
    const QString name =
        askForName(&m_workbench, "Keep as Variant", "Keep", freeDesignName(m_document.scene(), "Variant 1"));
    if (!name.isEmpty() && m_document.edit("Keep as Variant", [&](Scene& scene) { keepAsVariant(scene, name); }))
        m_workbench.say(QString("Kept a copy as “%1”. Your edits go on in “%2”.")
                            .arg(m_document.scene().variants.back().name, designNameOf(m_document.scene())));
}

void VariantPicker::switchTo(Id variant)
{
    if (!variant)
        return;
    const QString lookName = m_document.shownLookName();
    m_document.showBase();
    m_document.edit("Switch Design", [variant](Scene& scene) { switchToVariant(scene, variant); });
    if (const Look* look = lookNamed(m_document.scene(), lookName))
        m_document.showLook(look->id);
}

void VariantPicker::renameDesign()
{
    const QString old = designNameOf(m_document.scene());
    const QString name = askForName(&m_workbench, "Rename Design", "Rename", old);
    if (!name.isEmpty() && name != old)
        m_document.edit("Rename Design", [&](Scene& scene) { scene.designName = freeDesignName(scene, name); });
}

void VariantPicker::listForDeleting()
{
    m_deleteMenu->clear();
    for (const Item& design : m_listed) {
        QAction* action = m_deleteMenu->addAction(QString(design.name).replace('&', "&&"), [this, id = design.id] {
            m_document.edit("Delete Variant", [id](Scene& scene) {
                std::erase_if(scene.variants, [id](const Variant& variant) { return variant.id == id; });
            });
        });
        action->setEnabled(design.id != 0);
    }
}

void VariantPicker::compare()
{
    VariantDialog dialog(&m_workbench, m_document.baseScene(), m_document.shownLookName());
    if (dialog.exec() == QDialog::Accepted)
        switchTo(dialog.chosen());
}

} // namespace lampwright
