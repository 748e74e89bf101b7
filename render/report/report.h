#pragma once

#include "render/design/room_reading.h"
#include "render/formats/missing_files.h"
#include "render/scene/error.h"

#include <QDate>

namespace lampwright {

enum class Paper { A4, Letter, A3 };

struct ReportOptions {
    QString title;
    QString client;
    QString author;
    QString logo; ///< The path of a picture, or empty.
    QDate date = QDate::currentDate();
    Paper paper = Paper::A4;         ///< The plot takes a larger sheet where its names need one.
    std::optional<double> cutHeight; ///< The Y at which its storey's plot is cut. An SVG then holds only that one.
    std::optional<double> cueTime;   ///< Said on every page, where the scene is as its cues leave it then.
    QString look;                    ///< Likewise, where it is in a look.
    MeasureOptions measuring;
    ivec2 pictureSize{1280, 800};
    int pictureSamples = 8;
    /// The named camera of the cover, whose frame is fitted into `pictureSize`. Absent, the first; empty, none.
    std::optional<QString> camera;
    bool isSetupSheet = false; ///< A PDF is then that camera's setup sheet.
};

/// What a PDF shows, in the scene's order.
struct ReportReadings {
    std::vector<MeterReading> meters;
    std::vector<RoomReading> rooms;
};

/// What a document of that suffix can do without: only the schedule needs no geometry.
MissingFiles missingFilesFor(const QString& path);

/// By the path's suffix: the whole report (.pdf), the light plot (.svg) or the schedule (.csv). `scene` has the lights
/// as they are to be shown, and `base` as they are listed, which tells those that are installed. Needs a
/// QGuiApplication but no display, and runs on any thread. Throws Error and Cancelled, and then leaves any old file as
/// it was.
ReportReadings writeReport(const Scene& scene, const Scene& base, const QString& path, const ReportOptions& options,
                           const Progress& progress = {});

} // namespace lampwright
