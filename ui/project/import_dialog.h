#pragma once

#include "render/formats/import.h"

class QWidget;

namespace lampwright {

/// Shows a model's size and lets the user settle its unit, starting from the likely one. Gives the model in that unit,
/// or nothing if cancelled.
std::optional<ImportedModel> askHowToImport(QWidget* parent, const ImportedModel& model);

/// "1.2 × 0.75 × 0.8 m"
QString sizeText(const Object& object);

} // namespace lampwright
