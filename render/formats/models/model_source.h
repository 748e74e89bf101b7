#pragma once

#include "render/scene/error.h"
#include "render/scene/file_link.h"

#include <QStringList>

#include <optional>

namespace lampwright {

/// An image as a model holds or names it.
struct ImageFile {
    QString name;
    QByteArray bytes;
    QString path; ///< Absolute, where it has just been read from the disk.
};

/// A side file is not there at all, as against there and unfit.
class MissingSideFile : public Error {
public:
    using Error::Error;
};

/// A model file and the side files that it names, from the disk or from the project that carries them.
///
/// A model can name any path, and what it reads could end up in a project or an export that goes back to its author.
/// So a carried model never reads the disk, and any other gets only images and a few kinds of data file.
class ModelSource {
public:
    /// Throws Error.
    explicit ModelSource(const FileLink& link);

    const QString& path() const { return m_link.path; }
    const QByteArray& bytes() const { return *m_link.bytes; }

    /// A buffer, material library or light profile in or below the model's folder. Throws Error or MissingSideFile.
    QByteArray dataFile(const QString& name);

    /// Also found by its bare name in the model's folder, since files often keep their author's own paths. Throws
    /// Error or MissingSideFile, without naming the file.
    ImageFile imageFile(const QString& name);

    /// A link that carries the model with the side files read so far.
    FileLink carried() const;

    /// Sets the link's `beside` and `outside` to the side files read from the disk so far.
    void listSideFiles(FileLink& link) const;

private:
    QString pathOf(const QString& name) const;

    FileLink m_link;
    bool m_isCarried;
    QString m_folder;
    SideFiles m_sideFiles;
    QStringList m_beside;
    QStringList m_outside;
};

} // namespace lampwright
