#include "render/formats/show_writer.h"

#include "render/formats/files.h"
#include "render/formats/film_encoder.h"
#include "render/formats/outside.h"

#include <QRegularExpression>

namespace lampwright {

QString numberedPath(const QString& path, int frame)
{
    const auto padded = [frame](qsizetype digits) { return QString::number(frame).rightJustified(digits, '0'); };
    const QRegularExpressionMatch hashes = QRegularExpression("#+(?=[^#/]*$)").match(path);
    if (hashes.hasMatch())
        return QString(path).replace(hashes.capturedStart(), hashes.capturedLength(), padded(hashes.capturedLength()));
    return QString(path).insert(path.lastIndexOf('.'), '_' + padded(4));
}

QStringList showPaths(const QString& path, const FrameRange& range)
{
    if (suffixOf(path) == filmSuffix)
        return {path};
    QStringList paths;
    for (int frame = range.first; frame <= range.last; ++frame)
        paths << numberedPath(path, frame);
    return paths;
}

ShowWriter::ShowWriter(const Scene& scene, QString path, const FrameRange& range, const std::stop_token& stop)
    : m_path(std::move(path))
{
    for (const QString& file : showPaths(m_path, range))
        requireUnused(scene, file);
    if (suffixOf(m_path) == filmSuffix)
        m_film = std::make_unique<FilmEncoder>(m_path, range.perSecond, stop);
}

ShowWriter::~ShowWriter() = default;

void ShowWriter::add(int frame, const std::shared_ptr<const Still>& still)
{
    if (m_film) {
        m_film->add(still->image);
        return;
    }
    // One picture is written while the next is drawn.
    if (m_writing.valid())
        m_writing.get();
    m_writing = std::async(std::launch::async, [still, path = numberedPath(m_path, frame)] {
        writePicture(path, still->picture, still->image);
    });
}

void ShowWriter::finish()
{
    if (m_film)
        m_film->finish();
    else if (m_writing.valid())
        m_writing.get();
}

} // namespace lampwright
