#pragma once

#include "render/scene/photometry.h"

#include <QByteArray>

#include <map>
#include <memory>

namespace lampwright {

class Gldf;
class Zip;

/// A GLDF file, or a zip of IES, EULUMDAT and GLDF files: a list of luminaires. Everything here throws Error, without
/// naming the archive.
class ProfileArchive {
public:
    explicit ProfileArchive(const QByteArray& bytes);
    ~ProfileArchive();

    /// At least one, and all different. Those of a zip are, or start with, their paths in it.
    const QStringList& variants() const { return m_variants; }

    /// The one of variants() that a user means; the first for an empty name.
    QString variantNamed(const QString& name) const;

    Photometry read(const QString& name);

    /// An archive with the same variants(), from which that one can be read, and all the others if they are small.
    QByteArray slimmed(const QString& name);

private:
    struct Entry {
        QString path; ///< Of its photometry, or its product.xml.
        std::shared_ptr<Gldf> product;
        qsizetype index = 0; ///< In the product.
        QString problem;
    };

    void add(const QString& name, const Entry& entry);
    void addProduct(const QString& path, qint64& elements);
    Photometry read(const Entry& entry);
    QStringList filesOf(const Entry& entry) const;

    std::unique_ptr<Zip> m_zip;
    QStringList m_variants;
    std::map<QString, Entry> m_entries;
};

/// Whether the path's suffix is that of a ProfileArchive.
bool isProfileArchive(const QString& path);

/// Any photometric file, within its limit. Throws Error, naming it.
QByteArray readProfileFile(const QString& path);

} // namespace lampwright
