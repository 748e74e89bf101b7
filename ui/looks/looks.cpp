#include "ui/looks/looks.h"

#include "ui/looks/look_tabs.h"
#include "ui/looks/variant_picker.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>

namespace lampwright {

void installLooks(Workbench& workbench)
{
    auto* looks = new LookTabs(workbench);
    auto* variants = new VariantPicker(workbench);
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(8, 0, 6, 2);
    row->addWidget(looks, 1);
    row->addWidget(variants);
    workbench.addBanner(bar);
    bar->hide();

    const Document& document = workbench.document();
    QObject::connect(&document, &Document::playheadMoved, bar, [&document, bar, variants] {
        variants->setVisible(!document.scene().variants.empty());
        bar->setVisible(!document.scene().looks.empty() || !document.scene().variants.empty());
    });
    QObject::connect(&document, &Document::changedEverywhere, bar, [&workbench](const QString& text) {
        workbench.say(QString("“%1” changes the installation, so it applies in every look and cue.").arg(text));
    });
}

} // namespace lampwright
