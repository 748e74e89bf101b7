#pragma once

#include "render/scene/error.h"

#include <QImage>
#include <QProcess>
#include <QTemporaryDir>

namespace lampwright {

/// Whether ffmpeg is installed.
bool canEncodeFilms();

/// Makes an MP4 film through ffmpeg. Nothing is at its path until finish() has put the whole film there. Use it on one
/// thread. Its functions throw Error and Cancelled.
class FilmEncoder {
public:
    FilmEncoder(QString path, double framesPerSecond, std::stop_token stop);
    ~FilmEncoder();

    /// All have the size of the first. An odd width or height gets one more row of black, as players need.
    void add(const QImage& frame);
    void finish();

private:
    void start(const QSize& size);
    Error failure();

    QString m_path;
    double m_framesPerSecond;
    Progress m_progress;
    QTemporaryDir m_folder;
    QProcess m_process;
    bool m_isStarted = false;
};

} // namespace lampwright
