#include "ui/project/import_dialog.h"

#include "render/scene/optics.h"
#include "render/scene/rounding.h"
#include "render/scene/unreal_surfaces.h"
#include "render/scene/words.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/options_dialog.h"
#include "ui/widgets/small_parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace lampwright {
namespace {

QString unrealText(const std::vector<UnrealSurface>& surfaces)
{
    constexpr qsizetype mostNamed = 5;
    QStringList lines;
    for (const UnrealSurface& surface : surfaces)
        lines << QString("“%1”, %2: %3%, where real paint has %4%")
                     .arg(surface.material, numberText(roundedToDigits(surface.area, 2), "m²"),
                          QString::number(100 * surface.reflectance, 'f', 0),
                          QString::number(100 * surface.realReflectance));
    if (const qsizetype more = lines.size() - mostNamed; more > 1)
        lines = lines.first(mostNamed) << QString("and %1 more").arg(more);
    return lines.isEmpty()
               ? QString()
               : "No real paint reflects as these surfaces do, so the lux would be wrong:\n" + lines.join('\n');
}

class ImportDialog : public OptionsDialog {
public:
    ImportDialog(QWidget* parent, const ImportedModel& model);

    ImportedModel chosenModel() const;

private:
    void addUpAxis();
    void chooseUnit();
    void typeHeight(const QString& text);
    void showSize();

    ImportedModel m_model; ///< Upright, in the file's units.
    double m_heightInUnits;
    double m_metresPerUnit;
    QComboBox* m_unit = new QComboBox;
    QLineEdit* m_height = new QLineEdit;
    QLabel* m_size = plainLabel({}, "heading");
    QCheckBox* m_withLights = new QCheckBox(this);
    QLabel* m_unreal = plainLabel({}, "warning");
    QCheckBox* m_withRealPaint = new QCheckBox("Give them the reflectance of &real paint");
};

ImportDialog::ImportDialog(QWidget* parent, const ImportedModel& model)
    : OptionsDialog(parent, "Import " + model.object.name, "Import"),
      m_model(model),
      m_heightInUnits(boundsOf(partsOf(model.object)).size().y),
      m_metresPerUnit(likelyUnit(model))
{
    setMinimumWidth(400);
    m_unit->setObjectName("unit");
    m_height->setObjectName("height");
    m_size->setObjectName("size");
    for (const ModelUnit& unit : modelUnits)
        m_unit->addItem(unit.name, unit.metres);
    m_unit->setPlaceholderText("From the height");
    m_unit->setCurrentIndex(m_unit->findData(m_metresPerUnit));
    m_height->setText(numberText(m_heightInUnits * m_metresPerUnit, "m"));
    m_height->setEnabled(m_heightInUnits > 0);
    m_height->setToolTip("If you know how tall it really is, type that.");
    m_withLights->setText("Bring its " + counted(model.lights.size(), "light"));
    m_withLights->setChecked(true);

    QLabel* advice = m_metresPerUnit == 1
                         ? plainLabel("Lux depends on distance, so check that this is its real size.", "muted")
                         : plainLabel(QString("In metres it would measure %1, which is unlikely. Check the unit: lux "
                                              "depends on it.")
                                          .arg(sizeText(model.object)),
                                      "warning");
    advice->setWordWrap(true);

    form().addRow("Size", m_size);
    form().addRow("Contents", plainLabel(counted(triangleCount(partsOf(model.object)), "triangle")));
    if (model.assumedUp)
        addUpAxis();
    form().addRow("&Unit", m_unit);
    form().addRow("&Height", m_height);
    if (model.lights.empty())
        m_withLights->hide();
    else
        form().addRow("", m_withLights);
    form().addRow(advice);
    m_unreal->setObjectName("unrealSurfaces");
    m_unreal->setWordWrap(true);
    m_withRealPaint->setObjectName("realPaint");
    m_withRealPaint->setChecked(true);
    m_withRealPaint->setToolTip("To change that later, click the surface and look in Properties.");
    form().addRow(m_unreal);
    form().addRow(m_withRealPaint);

    connect(m_unit, &QComboBox::activated, this, &ImportDialog::chooseUnit);
    connect(m_height, &QLineEdit::textEdited, this, &ImportDialog::typeHeight);
    showSize();
}

ImportedModel ImportDialog::chosenModel() const
{
    ImportedModel model = inUnit(m_model, m_metresPerUnit);
    if (model.assumedUp) // The user has just settled what that note is about.
        model.warnings.removeIf([](const QString& note) { return note.contains("no unit or up axis"); });
    if (!m_withLights->isChecked())
        model.lights.clear();
    if (m_withRealPaint->isChecked())
        for (const UnrealSurface& surface : unrealSurfacesOf(model.object))
            model.object.materials[surface.material].reflectance = surface.realReflectance;
    return model;
}

void ImportDialog::addUpAxis()
{
    auto* axes = new QComboBox;
    axes->setObjectName("upAxis");
    axes->addItems({"Y", "Z"});
    axes->setCurrentIndex(m_model.assumedUp == UpAxis::Z ? 1 : 0);
    axes->setToolTip("The file does not say. If the middle figure of its size is not its height, take the other.");
    connect(axes, &QComboBox::activated, this, [this](int index) {
        m_model = withUpAxis(m_model, index == 1 ? UpAxis::Z : UpAxis::Y);
        m_heightInUnits = boundsOf(partsOf(m_model.object)).size().y;
        m_height->setEnabled(m_heightInUnits > 0);
        chooseUnit();
    });
    form().addRow("Up &axis", axes);
}

void ImportDialog::chooseUnit()
{
    if (m_unit->currentIndex() >= 0)
        m_metresPerUnit = m_unit->currentData().toDouble();
    m_height->setText(numberText(m_heightInUnits * m_metresPerUnit, "m"));
    showSize();
}

void ImportDialog::typeHeight(const QString& text)
{
    try {
        const double height = parseNumber(text, "m");
        if (height < 1e-6 || height > 1e6)
            throw Error("the height must be from 0.001 mm to 1000 km");
        m_metresPerUnit = height / m_heightInUnits;
        m_unit->setCurrentIndex(-1);
        showSize();
    } catch (const Error& error) {
        m_size->setText(error.message());
        acceptButton().setEnabled(false);
    }
}

void ImportDialog::showSize()
{
    const Object object = inUnit(m_model, m_metresPerUnit).object;
    m_size->setText(sizeText(object));
    m_unreal->setText(unrealText(unrealSurfacesOf(object)));
    form().setRowVisible(m_unreal, !m_unreal->text().isEmpty());
    form().setRowVisible(m_withRealPaint, !m_unreal->text().isEmpty());
    acceptButton().setEnabled(true);
}

} // namespace

ImportedModel readForDialog(const QString& path, const Progress& progress)
{
    ImportedModel model = importModel(path, progress);
    materialUsesOf(model.object.model.model);
    return model;
}

bool raisesQuestions(const ImportedModel& model)
{
    return model.assumedUp || likelyUnit(model) != 1 || !unrealSurfacesOf(model.object).empty();
}

std::optional<ImportedModel> askHowToImport(QWidget* parent, const ImportedModel& model)
{
    ImportDialog dialog(parent, model);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.chosenModel()) : std::nullopt;
}

QString sizeText(const Object& object)
{
    const dvec3 size = boundsOf(partsOf(object)).size();
    const auto text = [](double metres) { return numberText(roundedToDigits(metres, 3)); };
    return QString("%1 × %2 × %3 m").arg(text(size.x), text(size.y), text(size.z));
}

} // namespace lampwright
