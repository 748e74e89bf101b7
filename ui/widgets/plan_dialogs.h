#pragma once

#include "render/formats/plans.h"

class QWidget;

namespace lampwright {

/// Asks for the unit of a drawing where that is in doubt. Nothing if that is cancelled.
std::optional<ImportedPlan> withKnownUnit(QWidget* parent, const ImportedPlan& plan);

/// The true length, in metres, of what now measures `length`. Nothing if that is cancelled.
std::optional<double> askTrueLength(QWidget* parent, double length);

/// Turns to the window's plan view.
void showPlanView(const QWidget& window);

} // namespace lampwright
