#include "render/formats/models/model_source.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"

#include <QDir>
#include <QImageReader>

namespace lampwright {
namespace {

/// Without "..", which after a symbolic link cannot simply be struck out.
QString tidied(const QString& path)
{
    const QFileInfo file(path);
    const QString plain = QDir::cleanPath(file.absoluteFilePath());
    return QFileInfo(plain) == file ? plain : file.canonicalFilePath();
}

} // namespace

ModelSource::ModelSource(const FileLink& link)
    : m_link{link.path, link.bytes}, m_isCarried(link.bytes), m_folder(QFileInfo(link.path).absolutePath())
{
    if (!m_isCarried)
        m_link.bytes = std::make_shared<const QByteArray>(readFile(link.path, limits::modelBytes));
    else if (link.sideFiles)
        m_sideFiles = *link.sideFiles;
}

QString ModelSource::pathOf(const QString& name) const
{
    // Models made on Windows have backslashes, and letter case that need not match.
    const QFileInfo file(QDir(m_folder).filePath(QString(name).replace('\\', '/')));
    if (!file.exists())
        for (const QString& entry : file.dir().entryList(QDir::Files))
            if (entry.compare(file.fileName(), Qt::CaseInsensitive) == 0)
                return file.dir().filePath(entry);
    return file.filePath();
}

QByteArray ModelSource::dataFile(const QString& name)
{
    if (const auto known = m_sideFiles.find(name); known != m_sideFiles.end())
        return known->second;
    const QString path = pathOf(name);
    if (m_isCarried || !QFileInfo::exists(path))
        throw MissingSideFile(QString("its file \"%1\" is missing").arg(name));
    if (!liesWithin(path, m_folder))
        throw Error(QString("its file \"%1\" is hidden or outside the model's folder, and so is not read").arg(name));
    static const QStringList suffixes{"bin", "glbin", "glbuf", "mtl", "ies"};
    if (!suffixes.contains(suffixOf(QFileInfo(path).canonicalFilePath())))
        throw Error(QString("its file \"%1\" is not read, for it does not end in .%2").arg(name, suffixes.join(", .")));
    const QByteArray bytes = readFile(path, limits::modelBytes);
    m_beside << tidied(path);
    return m_sideFiles[name] = bytes;
}

ImageFile ModelSource::imageFile(const QString& name)
{
    if (const auto known = m_sideFiles.find(name); known != m_sideFiles.end())
        return {name, known->second};
    const QString bare = QFileInfo(QString(name).replace('\\', '/')).fileName();
    // SketchUp's images lie in a folder named after the model, and the FBX library's in one that ends in .fbm.
    const QString stem = QFileInfo(path()).completeBaseName();
    for (const QString& candidate : QStringList{name, bare, "textures/" + bare, "Textures/" + bare, "maps/" + bare,
                                                stem + '/' + bare, stem + ".fbm/" + bare}) {
        const QString path = pathOf(candidate);
        if (m_isCarried || !QFileInfo(path).isFile())
            continue;
        if (QFileInfo(path).size() > limits::imageBytes || !QImageReader(path).canRead())
            throw Error("it cannot be read as an image");
        const QByteArray bytes = readFile(path, limits::imageBytes);
        m_beside << tidied(path);
        if (!liesWithin(path, m_folder))
            m_outside << tidied(path);
        return {name, m_sideFiles[name] = bytes, tidied(path)};
    }
    throw MissingSideFile("it is missing");
}

FileLink ModelSource::carried() const
{
    FileLink link = m_link;
    if (!m_sideFiles.empty())
        link.sideFiles = std::make_shared<const SideFiles>(m_sideFiles);
    return link;
}

void ModelSource::listSideFiles(FileLink& link) const
{
    link.beside = m_beside;
    link.outside = m_outside;
    link.beside.removeDuplicates();
    link.outside.removeDuplicates();
}

} // namespace lampwright
