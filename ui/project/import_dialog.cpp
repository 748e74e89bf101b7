#include "ui/project/import_dialog.h"

#include "ui/editing/rounding.h"
#include "ui/properties/number_text.h"
#include "ui/window/dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace lampwright {
namespace {

class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget* parent, const ImportedModel& model);

    ImportedModel chosenModel() const;

private:
    void chooseUnit();
    void typeHeight(const QString& text);
    void showSize();

    const ImportedModel& m_model;
    double m_heightInUnits;
    double m_metresPerUnit;
    QComboBox* m_unit = new QComboBox;
    QLineEdit* m_height = new QLineEdit;
    QLabel* m_size = plainLabel({}, "heading");
    QCheckBox* m_withLights = new QCheckBox(this);
    QPushButton* m_accept = nullptr;
};

ImportDialog::ImportDialog(QWidget* parent, const ImportedModel& model)
    : QDialog(parent),
      m_model(model),
      m_heightInUnits(boundsOf(partsOf(model.object)).size().y),
      m_metresPerUnit(likelyUnit(model))
{
    setWindowTitle("Import " + model.object.name);
    setMinimumWidth(400);
    m_unit->setObjectName("unit");
    m_height->setObjectName("height");
    m_size->setObjectName("size");
    for (const auto& [name, metres] : {std::pair{"Metres", 1.0},
                                       {"Centimetres", 0.01},
                                       {"Millimetres", 0.001},
                                       {"Inches", 0.0254},
                                       {"Feet", 0.3048}})
        m_unit->addItem(name, metres);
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
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_accept = buttons->addButton("Import", QDialogButtonBox::AcceptRole);
    m_accept->setDefault(true);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 16, 16, 12);
    form->setSpacing(10);
    form->addRow("Size", m_size);
    form->addRow("Contents", plainLabel(counted(triangleCount(partsOf(model.object)), "triangle")));
    form->addRow("&Unit", m_unit);
    form->addRow("&Height", m_height);
    if (model.lights.empty())
        m_withLights->hide();
    else
        form->addRow("", m_withLights);
    form->addRow(advice);
    form->addRow(buttons);

    connect(m_unit, &QComboBox::activated, this, &ImportDialog::chooseUnit);
    connect(m_height, &QLineEdit::textEdited, this, &ImportDialog::typeHeight);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showSize();
}

ImportedModel ImportDialog::chosenModel() const
{
    ImportedModel model = inUnit(m_model, m_metresPerUnit);
    if (!m_withLights->isChecked())
        model.lights.clear();
    return model;
}

void ImportDialog::chooseUnit()
{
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
        m_accept->setEnabled(false);
    }
}

void ImportDialog::showSize()
{
    m_size->setText(sizeText(chosenModel().object));
    m_accept->setEnabled(true);
}

} // namespace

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
