#include "ui/widgets/plan_dialogs.h"

#include "ui/widgets/number_text.h"
#include "ui/widgets/options_dialog.h"
#include "ui/widgets/small_parts.h"

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace lampwright {

std::optional<ImportedPlan> withKnownUnit(QWidget* parent, const ImportedPlan& plan)
{
    if (plan.doubt.isEmpty())
        return plan;
    OptionsDialog dialog(parent, "Import " + plan.underlay.name, "Import");
    dialog.setMinimumWidth(400);
    QLabel* doubt = plainLabel(QString("Lux depends on the plan's size, but %1.").arg(plan.doubt), "warning");
    doubt->setWordWrap(true);
    auto* units = new QComboBox;
    units->setObjectName("unit");
    for (const ModelUnit& unit : modelUnits)
        units->addItem(QString("%1: %2").arg(unit.name, sheetSizeText(*plan.underlay.file.drawing, unit.metres)));
    dialog.form().addRow(doubt);
    dialog.form().addRow("&Unit", units);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    return inUnit(plan, modelUnits[units->currentIndex()].metres);
}

std::optional<double> askTrueLength(QWidget* parent, double length)
{
    OptionsDialog dialog(parent, "Scale by a Known Length", "Scale");
    dialog.setMinimumWidth(320);
    auto* field = new QLineEdit(numberText(length, "m"));
    field->setObjectName("length");
    field->selectAll();
    QLabel* problem = plainLabel({}, "warning");
    problem->setWordWrap(true);
    dialog.form().addRow("True &length", field);
    dialog.form().addRow(problem);
    field->setFocus();
    QObject::connect(field, &QLineEdit::textEdited, &dialog, [&](const QString& text) {
        try {
            length = parseNumber(text, "m");
            problem->setText(length >= 0.001 && length <= 1e5 ? "" : "It must be from 1 mm to 100 km.");
        } catch (const Error& error) {
            problem->setText(error.message());
        }
        dialog.acceptButton().setEnabled(problem->text().isEmpty());
    });
    return dialog.exec() == QDialog::Accepted ? std::optional(length) : std::nullopt;
}

void showPlanView(const QWidget& window)
{
    if (auto* action = window.findChild<QAction*>("Plan"); action && !action->isChecked())
        action->trigger();
}

} // namespace lampwright
