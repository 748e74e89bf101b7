#pragma once

#include "render/formats/lamp/json.h"
#include "render/scene/error.h"
#include "render/scene/property.h"

#include <QDir>
#include <QSet>

// Both halves of a project's dealings with other files: their paths, and the bytes under its "files" key.

namespace lampwright {

/// Turns a project's paths into links, reading each file once.
class LinkReader {
public:
    /// `carried` is the project's "files", if it has any, and `outside` its list of that name. Throws Error.
    LinkReader(const QString& projectPath, const Json* carried, const QStringList& outside, const Progress& progress,
               QStringList& warnings);

    /// A file that is missing, unreadable or past the limits gives a warning, and a link without content.
    FileLink link(const QString& writtenPath, PropertyKind kind);

    /// The carried files that no link asked for, as a JSON object; empty if there are none.
    QByteArray unused() const;

private:
    QString absolutePath(QString writtenPath) const;
    bool isOutside(const QString& path) const;

    QDir m_folder;
    QDir m_linkFolder; ///< Another, where the project is reached through a symbolic link.
    QSet<QString> m_outside;
    const Progress& m_progress;
    QStringList& m_warnings;
    std::map<QString, const Json*> m_carried;
    QSet<QString> m_used;
    std::map<std::pair<QString, PropertyKind>, FileLink> m_links;
    qint64 m_modelBytes = 0; ///< Decoded so far.
    qint64 m_lightBytes = 0;
};

/// Turns links into a project's paths, and gathers the bytes that it carries.
class LinkWriter {
public:
    explicit LinkWriter(const QString& projectPath);

    /// Files that share a path but differ in their bytes get numbered names.
    QString pathOf(FileLink link);

    /// The outside files that will lie within the project's folder, and must not pass for its own.
    QStringList stillOutside() const { return m_stillOutside; }

    /// The members of "files" as JSON, with those from LinkReader::unused().
    QByteArrayList members(const QByteArray& unused) const;

private:
    QString relativePath(const QString& path) const;

    QDir m_folder;
    QDir m_realFolder;
    QStringList m_stillOutside;
    std::map<QString, FileLink> m_links;
};

} // namespace lampwright
