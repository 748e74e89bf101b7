#include "render/formats/models/model_source.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"

#include <QDir>
#include <QImageReader>

namespace lampwright {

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
        throw Error(QString("its file \"%1\" is missing").arg(name));
    if (!liesWithin(path, m_folder))
        throw Error(QString("its file \"%1\" is hidden or outside the model's folder, and so is not read").arg(name));
    static const QStringList suffixes{"bin", "glbin", "glbuf", "mtl", "ies"};
    if (!suffixes.contains(suffixOf(QFileInfo(path).canonicalFilePath())))
        throw Error(QString("its file \"%1\" is not read, for it does not end in .%2").arg(name, suffixes.join(", .")));
    return m_sideFiles[name] = readFile(path, limits::modelBytes);
}

ImageFile ModelSource::imageFile(const QString& name)
{
    if (const auto known = m_sideFiles.find(name); known != m_sideFiles.end())
        return {name, known->second};
    const QString bare = QFileInfo(QString(name).replace('\\', '/')).fileName();
    for (const QString& candidate : {name, bare, QString("textures/" + bare)}) {
        const QString path = pathOf(candidate);
        if (m_isCarried || !QFileInfo(path).isFile())
            continue;
        if (QFileInfo(path).size() > limits::imageBytes || !QImageReader(path).canRead()) {
            warn(QString("the texture \"%1\" cannot be read as an image, and is left out").arg(name));
            return {name};
        }
        ImageFile file{name, readFile(path, limits::imageBytes), !liesWithin(path, m_folder)};
        if (file.isForeign)
            m_foreignFiles << name;
        else
            m_sideFiles[name] = file.bytes;
        return file;
    }
    warn(QString("the texture \"%1\" is missing").arg(name));
    return {name};
}

FileLink ModelSource::carried() const
{
    FileLink link = m_link;
    if (!m_sideFiles.empty())
        link.sideFiles = std::make_shared<const SideFiles>(m_sideFiles);
    return link;
}

void ModelSource::warn(const QString& text)
{
    if (const QString warning = QString("%1: %2.").arg(path(), text); !m_warnings.contains(warning))
        m_warnings << warning;
}

} // namespace lampwright
