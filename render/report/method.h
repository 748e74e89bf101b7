#pragma once

#include "render/report/table.h"
#include "render/scene/scene.h"
#include "render/trace/reading.h"

// What the report says of how its figures were got.

namespace lampwright {

inline constexpr const char* noCertificate = "This report is a calculation from a model. It is not a certificate, and "
                                             "does not show compliance with any standard.";

/// Of the tracer.
std::vector<Table::Note> methodNotes(const MeasureOptions& options);

/// What was checked in the rooms, how, and what was not.
Page roomMethodPage(const Scene& scene, const MeasureOptions& options);

} // namespace lampwright
