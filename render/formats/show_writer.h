#pragma once

#include "render/scene/error.h"
#include "render/scene/frame_range.h"
#include "render/scene/picture.h"
#include "render/scene/scene.h"

#include <future>

namespace lampwright {

class FilmEncoder;

inline constexpr const char* filmSuffix = "mp4";

/// `path` with the number in place of the last run of # in its name, or else as four digits before its suffix.
QString numberedPath(const QString& path, int frame);

/// The files that a show goes into: one film, or numbered pictures.
QStringList showPaths(const QString& path, const FrameRange& range);

/// Writes a show's frames as they come, by the suffix of its path. Use it on one thread. Its functions throw Error and
/// Cancelled; that leaves the pictures so far, each whole, but nothing of a film.
class ShowWriter {
public:
    /// Refuses to overwrite any file that the scene uses.
    ShowWriter(const Scene& scene, QString path, const FrameRange& range, const std::stop_token& stop = {});
    ~ShowWriter();

    void add(int frame, const std::shared_ptr<const Still>& still);
    void finish();

private:
    QString m_path;
    std::unique_ptr<FilmEncoder> m_film;
    std::future<void> m_writing;
};

} // namespace lampwright
