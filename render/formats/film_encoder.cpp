#include "render/formats/film_encoder.h"

#include "render/formats/files.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace lampwright {
namespace {

constexpr int encoderPatience = 50; // Milliseconds between looks for a stop.
constexpr const char* encodedName = "film.mp4";

QString encoderProgram()
{
    return QStandardPaths::findExecutable("ffmpeg");
}

} // namespace

bool canEncodeFilms()
{
    return !encoderProgram().isEmpty();
}

FilmEncoder::FilmEncoder(QString path, double framesPerSecond, std::stop_token stop)
    : m_path(std::move(path)), m_framesPerSecond(framesPerSecond), m_progress{std::move(stop)}
{
    if (!canEncodeFilms())
        throw Error(m_path + ": a film needs ffmpeg, which is not installed; numbered pictures do not");
    // Found out now, and not after the last frame.
    const QFileInfo info(m_path);
    if (info.isDir() || !QFileInfo(info.absolutePath()).isWritable())
        throw Error(m_path + ": a film cannot be written there");
    if (!m_folder.isValid())
        throw Error(m_path + " was not saved: " + m_folder.errorString());
}

FilmEncoder::~FilmEncoder()
{
    if (m_process.state() != QProcess::NotRunning) {
        m_process.kill();
        m_process.waitForFinished();
    }
}

void FilmEncoder::start(const QSize& size)
{
    // No name of the user's is among the arguments, so none can be taken for an option or an address.
    const QString arguments =
        QString("-v error -f rawvideo -pix_fmt rgb0 -video_size %1x%2 -framerate %3 -i pipe:0 "
                "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p -crf 14 "
                "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -movflags +faststart %4")
            .arg(size.width())
            .arg(size.height())
            .arg(m_framesPerSecond, 0, 'f', 6)
            .arg(encodedName);
    m_process.setWorkingDirectory(m_folder.path());
    m_process.setStandardOutputFile(QProcess::nullDevice());
    m_process.start(encoderProgram(), arguments.split(' '));
    if (!m_process.waitForStarted())
        throw failure();
}

Error FilmEncoder::failure()
{
    const QString said = QString::fromLocal8Bit(m_process.readAllStandardError()).trimmed().section('\n', 0, 0);
    return Error(QString("%1 was not saved, as ffmpeg failed: %2")
                     .arg(m_path, said.isEmpty() ? QString("it gave no reason") : said.left(300)));
}

void FilmEncoder::add(const QImage& frame)
{
    if (!std::exchange(m_isStarted, true))
        start(frame.size());
    const QImage pixels = frame.convertToFormat(QImage::Format_RGBX8888);
    m_process.write(reinterpret_cast<const char*>(pixels.constBits()), pixels.sizeInBytes());
    while (m_process.bytesToWrite() > 0 && m_process.state() != QProcess::NotRunning) {
        m_progress.report(0);
        if (!m_process.waitForBytesWritten(encoderPatience) && m_process.error() == QProcess::WriteError)
            m_process.waitForFinished(encoderPatience);
    }
    if (m_process.state() == QProcess::NotRunning || m_process.error() == QProcess::WriteError) {
        m_process.waitForFinished(20 * encoderPatience);
        throw failure();
    }
}

void FilmEncoder::finish()
{
    constexpr qint64 largestFilm = qint64{16} << 30;
    m_process.closeWriteChannel();
    while (m_process.state() != QProcess::NotRunning && !m_process.waitForFinished(encoderPatience))
        m_progress.report(0);
    if (m_process.exitStatus() != QProcess::NormalExit || m_process.exitCode() != 0)
        throw failure();
    m_progress.report(1);
    writeFile(m_path, readFile(m_folder.filePath(encodedName), largestFilm));
}

} // namespace lampwright
