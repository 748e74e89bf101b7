#pragma once

#include "render/formats/missing_files.h"
#include "render/scene/error.h"
#include "render/trace/reading.h"

#include <QDate>

namespace lampwright {

enum class Paper { A4, Letter, A3 };

struct ReportOptions {
    QString title;
    QString client;
    QString author;
    QDate date = QDate::currentDate();
    Paper paper = Paper::A4;         ///< The plot takes a larger sheet where its names need one.
    std::optional<double> cutHeight; ///< The Y at which the plan is cut; absent, see usualCutHeight().
    std::optional<double> cueTime;   ///< Said on every page, where the scene is as its cues leave it then.
    QString look;                    ///< Likewise, where it is in a look.
    MeasureOptions measuring;
    ivec2 pictureSize{1280, 800};
    int pictureSamples = 8;
};

/// What a document of that suffix can do without: only the schedule needs no geometry.
MissingFiles missingFilesFor(const QString& path);

/// By the path's suffix: the whole report (.pdf), the light plot (.svg) or the schedule (.csv). Needs a
/// QGuiApplication but no display, and runs on any thread. Returns the readings that the PDF shows. Throws Error and
/// Cancelled, and then leaves any old file as it was.
std::vector<MeterReading> writeReport(const Scene& scene, const QString& path, const ReportOptions& options,
                                      const Progress& progress = {});

} // namespace lampwright
