#include "render/formats/files.h"

#include <QDir>
#include <QSaveFile>
#include <QStringDecoder>

namespace lampwright {

QByteArray readFile(const QString& path, qint64 limit)
{
    return within(path, [&] {
        const QFileInfo info(path);
        if (!info.exists())
            throw Error("there is no such file");
        if (!info.isFile()) // A pipe or device might never end.
            throw Error(info.isDir() ? "it is a folder" : "it is not a plain file");
        checkLimit(info.size(), limit, "bytes");
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly))
            throw Error(file.errorString());
        QByteArray bytes = file.read(info.size());
        if (file.error() != QFile::NoError)
            throw Error(file.errorString());
        return bytes;
    });
}

void writeFile(const QString& path, const QByteArray& bytes)
{
    const auto failure = [&](const QString& cause) { return Error(QString("%1 was not saved: %2").arg(path, cause)); };
    if (const QFileInfo info(path); info.exists() && !info.isFile())
        throw failure(info.isDir() ? "it is a folder" : "it is not a plain file");
    // On a full disk commit() alone can succeed and leave an empty file (QTBUG-132332).
    QSaveFile file(path);
    errno = 0;
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() || !file.commit())
        throw failure(errno == EFBIG ? qt_error_string(errno) : file.errorString()); // Qt calls that one unknown.
}

QByteArray asUtf8(const QByteArray& text)
{
    if (const auto marked = QStringConverter::encodingForData(text))
        return QString(QStringDecoder(*marked)(text)).toUtf8();
    return text.isValidUtf8() ? text : QString::fromLatin1(text).toUtf8();
}

QString suffixOf(const QString& path)
{
    return QFileInfo(path).suffix().toLower();
}

bool liesWithin(const QString& path, const QString& folder)
{
    const QString file = QFileInfo(path).canonicalFilePath();
    const QString relative = QDir(QFileInfo(folder).canonicalFilePath()).relativeFilePath(file);
    return !file.isEmpty() && QDir::isRelativePath(relative) && !('/' + relative).contains("/.");
}

void checkLimit(qint64 count, qint64 limit, const char* things)
{
    if (count > limit)
        throw Error(QString("it has %1 %2 or more, but the limit is %3").arg(count).arg(things).arg(limit));
}

} // namespace lampwright
