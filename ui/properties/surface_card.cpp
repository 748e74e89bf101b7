#include "render/scene/model_parts.h"
#include "render/scene/rounding.h"
#include "render/scene/unreal_surfaces.h"
#include "ui/properties/companion.h"
#include "ui/properties/surface_bindings.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/property_editor.h"
#include "ui/widgets/small_parts.h"

#include <QGridLayout>
#include <QPushButton>

namespace lampwright {
namespace {

class SurfaceCard : public Companion {
public:
    SurfaceCard(Document& document, const Binding& binding);

    void refresh() override;

private:
    const Object* object() const;
    /// The surface last clicked, or else the model's largest.
    PickedSurface subject() const;
    void addRow(const QString& label, QWidget* control);
    void addEditor(const Binding& binding);
    QPushButton* addButton(const QString& text, const char* name, const std::function<void(Object&)>& change);
    void listMaterialsAndParts(const Object& object);
    QString adviceOn(const Object& object, const PickedSurface& surface) const;

    QGridLayout* m_grid = new QGridLayout(this);
    ChoiceBox* m_materials = new ChoiceBox;
    ChoiceBox* m_parts = new ChoiceBox;
    QLabel* m_advice = plainLabel({}, "warning");
    QPushButton* m_reset = nullptr;
    QPushButton* m_showAll = nullptr;
    std::vector<PropertyEditor*> m_editors;
    Object m_listed;
};

SurfaceCard::SurfaceCard(Document& document, const Binding& binding) : Companion(document, binding)
{
    m_grid->setContentsMargins({});
    m_grid->setHorizontalSpacing(6);
    m_grid->setVerticalSpacing(3);
    m_grid->setColumnMinimumWidth(0, 78);
    m_grid->setColumnStretch(1, 1);
    for (const auto& [box, name] : {std::pair(m_materials, "surface.material"), {m_parts, "surface.part"}}) {
        box->setObjectName(name);
        box->setFixedHeight(22);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setToolTip("Or click a surface in the viewport.");
    }
    m_advice->setObjectName("surface.advice");
    m_advice->setWordWrap(true);
    m_advice->setIndent(0);

    const auto picked = [this] { return subject(); };
    addRow("Material", m_materials);
    for (const Binding& row : materialBindings(picked))
        addEditor(row);
    m_grid->addWidget(m_advice, m_grid->rowCount(), 0, 1, 2);
    m_reset = addButton("Reset Material", "surface.reset",
                        [this](Object& changed) { changed.materials.erase(subject().material); });
    QLabel* heading = plainLabel("Part", "heading");
    heading->setIndent(0);
    heading->setContentsMargins(0, 7, 0, 2);
    m_grid->addWidget(heading, m_grid->rowCount(), 0, 1, 2);
    addRow("Part", m_parts);
    addEditor(partStateBinding(picked));
    m_showAll = addButton("Show All Parts", "surface.showAll", [](Object& changed) { changed.parts.clear(); });

    connect(m_materials, &QComboBox::activated, this,
            [this] { m_document.pickSurface({subject().object, {}, m_materials->currentData().toString()}); });
    connect(m_parts, &QComboBox::activated, this,
            [this] { m_document.pickSurface({subject().object, m_parts->currentData().toString(), {}}); });
    connect(&document, &Document::surfacePicked, this, &SurfaceCard::refresh);
}

const Object* SurfaceCard::object() const
{
    const std::vector<Id>& selection = m_document.selection();
    const Object* found = selection.size() == 1 ? findById(m_document.scene().objects, selection[0]) : nullptr;
    return found && found->model.model && !found->model.model->parts.empty() ? found : nullptr;
}

PickedSurface SurfaceCard::subject() const
{
    const Object* shown = object();
    if (!shown)
        return {};
    const std::vector<Part>& parts = shown->model.model->parts;
    const auto firstWith = [&](const PickedSurface& wanted) {
        return std::ranges::find_if(parts, [&](const Part& part) {
            return (wanted.part.isEmpty() || part.name == wanted.part) &&
                   (wanted.material.isEmpty() || part.material->name == wanted.material);
        });
    };
    const PickedSurface& picked = m_document.pickedSurface();
    auto part = picked.object == shown->id ? firstWith(picked) : parts.end();
    if (part == parts.end())
        part = firstWith({.material = materialUsesOf(shown->model.model)->front().material->name});
    return {shown->id, part->name, part->material->name};
}

void SurfaceCard::addRow(const QString& label, QWidget* control)
{
    const int row = m_grid->rowCount();
    control->setAccessibleName(label);
    m_grid->addWidget(plainLabel(label, "muted"), row, 0);
    m_grid->addWidget(control, row, 1);
}

void SurfaceCard::addEditor(const Binding& binding)
{
    addRow(binding.info.label, m_editors.emplace_back(new PropertyEditor(m_document, binding)));
}

QPushButton* SurfaceCard::addButton(const QString& text, const char* name, const std::function<void(Object&)>& change)
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    m_grid->addWidget(button, m_grid->rowCount(), 1);
    connect(button, &QPushButton::clicked, this, [this, text, change] {
        m_document.edit(text, [&, id = subject().object](Scene& scene) {
            if (Object* changed = findById(scene.objects, id))
                change(*changed);
        });
    });
    return button;
}

void SurfaceCard::listMaterialsAndParts(const Object& object)
{
    const bool isSameModel = object.model.model == m_listed.model.model;
    if (!isSameModel || object.scale != m_listed.scale) {
        m_materials->clear();
        for (const auto uses = materialUsesOf(object.model.model); const MaterialUse& use : *uses)
            m_materials->addItem(use.material->name + "  ·  " +
                                     numberText(roundedToDigits(areaIn(object, use.area), 3), "m²"),
                                 use.material->name);
    }
    if (!isSameModel || object.parts != m_listed.parts) {
        m_parts->clear();
        // Those that cannot be clicked come first.
        for (const auto& [name, state] : object.parts)
            m_parts->addItem(name + "  ·  " + partStateProperty().choices[static_cast<int>(state)], name);
        QSet<QString> listed;
        for (const Part& part : object.model.model->parts)
            if (!object.parts.contains(part.name) && !listed.contains(part.name))
                m_parts->addItem(*listed.insert(part.name), part.name);
    }
    m_listed = object;
}

QString SurfaceCard::adviceOn(const Object& object, const PickedSurface& surface) const
{
    QStringList advice;
    if (!object.materials.contains(surface.material) || !statesOptics(object.materials.at(surface.material)))
        for (const Gap& gap : object.model.model->gaps)
            if (gap.material == surface.material)
                advice << gap.what;
    for (const UnrealSurface& unreal : unrealSurfacesOf(object))
        if (unreal.material == surface.material)
            advice << QString("No real paint reflects that. Try %1%.").arg(100 * unreal.realReflectance);
    return advice.join('\n');
}

void SurfaceCard::refresh()
{
    const Object* shown = object();
    if (parentWidget() || !shown || shown->material) // Shown without a parent, it would be a window.
        setVisible(shown && !shown->material);
    if (!shown || shown->material)
        return;
    if (!m_document.inGesture())
        listMaterialsAndParts(*shown);
    const PickedSurface surface = subject();
    m_materials->setCurrentIndex(m_materials->findData(surface.material));
    m_parts->setCurrentIndex(m_parts->findData(surface.part));
    const bool isClear = materialAt(m_document.scene(), surface).value().material->transmission == 1;
    for (PropertyEditor* editor : m_editors) {
        editor->refresh();
        editor->setEnabled(!isClear || editor->binding().info.key != "reflectance");
    }
    m_advice->setText(adviceOn(*shown, surface));
    m_advice->setVisible(!m_advice->text().isEmpty());
    m_reset->setVisible(shown->materials.contains(surface.material));
    m_showAll->setVisible(!shown->parts.empty());
}

} // namespace

Companion* newSurfaceCard(Document& document, const Binding& binding)
{
    return new SurfaceCard(document, binding);
}

} // namespace lampwright
