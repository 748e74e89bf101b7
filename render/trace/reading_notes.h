#pragma once

#include "render/scene/scene.h"
#include "render/trace/reading.h"

#include <QStringList>

namespace lampwright {

/// A sentence for each liberty that the scene takes in pictures, and that meters ignore.
QStringList meterNotes(const Scene& scene);

/// A sentence for each thing in the scene's files that readings rest on and that may not be so in the real room.
QStringList modelNotes(const Scene& scene);

/// A sentence for each open gap.
QStringList gapTexts(const Scene& scene);

/// The rest of a sentence, for a reading that is finished and yet not settled.
QString whyUnsettled(const MeterReading& reading);

} // namespace lampwright
