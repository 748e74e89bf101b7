#pragma once

#include "render/formats/import.h"
#include "render/formats/models/model_source.h"
#include "render/formats/models/translation.h"
#include "render/scene/error.h"

namespace lampwright {

/// Nothing for a format that states its own.
std::optional<UpAxis> customaryUpAxis(const QString& suffix, const QByteArray& bytes);

/// The unit that a comment at the top of such a file names, or null.
const ModelUnit* unitInHeader(const QString& suffix, const QByteArray& bytes);

/// Turns a model of another format into glTF, so that one reader checks and finishes them all. Needs a
/// QCoreApplication, to find the translator beside the program. Throws Error.
Translation translateToGlb(ModelSource& source, const Progress& progress);

} // namespace lampwright
