#include "ui/properties/variant_choice.h"

#include "render/design/hanging.h"
#include "render/formats/links.h"
#include "render/scene/photometry.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/choice_box.h"
#include "ui/window/workbench.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QFileInfo>
#include <QTextDocument>

namespace lampwright {
namespace {

/// From what the project carries or, where that is only a part of a large file, from the file.
FileLink withVariant(FileLink link, const QString& variant)
{
    link.variant = variant;
    try {
        return withProfile(link);
    } catch (const Error&) {
        if (!link.bytes || !QFileInfo::exists(link.path))
            throw;
    }
    link.bytes.reset();
    return withProfile(link);
}

class VariantChoice : public Companion {
public:
    VariantChoice(Workbench& workbench, const Binding& binding, QWidget& label);

    void refresh() override;

private:
    void choose(int index);

    Workbench& m_workbench;
    QWidget& m_label;
    ChoiceBox* m_box = new ChoiceBox;
    QStringList m_variants;
};

VariantChoice::VariantChoice(Workbench& workbench, const Binding& binding, QWidget& label)
    : Companion(workbench.document(), binding), m_workbench(workbench), m_label(label)
{
    m_box->setObjectName("photometry.variant");
    m_box->setAccessibleName("Variant");
    m_box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_box->view()->setTextElideMode(Qt::ElideMiddle);
    connect(m_box, &QComboBox::activated, this, [this](int index) { choose(index); });
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_box);
}

void VariantChoice::refresh()
{
    const Light* light = activeLight();
    const Photometry* photometry = light ? light->profile.photometry.get() : nullptr;
    const QStringList variants = photometry ? photometry->variants : QStringList();
    setHidden(variants.isEmpty());
    m_label.setHidden(variants.isEmpty());
    if (std::exchange(m_variants, variants) != variants) {
        m_box->clear();
        m_box->addItems(variants);
        constexpr int widestList = 520;
        constexpr int listMargins = 32;
        m_box->view()->setMinimumWidth(std::min(m_box->view()->sizeHintForColumn(0) + listMargins, widestList));
    }
    if (!variants.isEmpty()) {
        m_box->setCurrentIndex(static_cast<int>(variants.indexOf(light->profile.variant)));
        m_box->setToolTip(Qt::convertFromPlainText(light->profile.variant));
    }
}

void VariantChoice::choose(int index)
{
    const QString variant = m_variants[index]; // A copy, as refresh() replaces the list.
    const FileLink profile = activeLight()->profile;
    std::vector<Id> ids;
    for (const Light& light : m_document.scene().lights)
        if (m_document.isSelected(light.id) && light.profile.path == profile.path && light.profile.variant != variant)
            ids.push_back(light.id);
    refresh(); // The box shows what is in use, even if the reading fails.
    if (ids.empty())
        return;
    m_workbench.jobs().runForScene(
        "Reading " + QFileInfo(profile.path).fileName(),
        [profile, variant](const Progress&) { return withVariant(profile, variant); },
        [&workbench = m_workbench, ids](const FileLink& chosen) {
            const ToolContext view = workbench.viewport().toolContext();
            workbench.document().edit("Change Variant",
                                      [&](Scene& scene) { swapLuminaires(scene, view.surfaces, ids, chosen); });
        });
}

} // namespace

Companion* newVariantChoice(Workbench& workbench, const Binding& binding, QWidget& label)
{
    return new VariantChoice(workbench, binding, label);
}

} // namespace lampwright
