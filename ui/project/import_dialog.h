#pragma once

#include "render/formats/import.h"

class QWidget;

namespace lampwright {

/// As importModel(), with the work done that the dialog would otherwise wait for.
ImportedModel readForDialog(const QString& path, const Progress& progress);

/// Whether its unit, up axis or surfaces are in doubt.
bool raisesQuestions(const ImportedModel& model);

/// Shows a model's size and lets the user settle its unit, starting from the likely one. Gives the model in that unit,
/// or nothing if cancelled.
std::optional<ImportedModel> askHowToImport(QWidget* parent, const ImportedModel& model);

/// "1.2 × 0.75 × 0.8 m"
QString sizeText(const Object& object);

} // namespace lampwright
