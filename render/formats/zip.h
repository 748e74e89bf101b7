#pragma once

#include "render/scene/error.h"

#include <QStringList>

#include <map>
#include <memory>
#include <vector>

struct zip;

namespace lampwright {

namespace limits {
inline constexpr qint64 zipEntries = 100'000;
inline constexpr qint64 unzippedBytes = qint64(2) << 30; ///< Of all that is read from one zip.
} // namespace limits

/// A zip archive in memory. Nothing is unpacked until it is asked for, and nothing reaches the disk. Everything here
/// throws Error, without naming the archive.
class Zip {
public:
    /// `allowance` is the most bytes that may be unpacked from it in all.
    explicit Zip(QByteArray bytes, qint64 allowance = limits::unzippedBytes);

    /// Turns one of names(), which is a zip itself, into a folder of that name.
    void expand(const QString& name);

    /// The paths of its files in the archive's order, with forward slashes. Folders, hidden files and what macOS and
    /// Windows leave behind are not among them.
    const QStringList& names() const { return m_names; }

    /// The one of names() that a document means by `path`, whatever its letter case or the archive's code page. Empty
    /// if there is none, or if several might be meant.
    QString find(const QString& path) const;

    /// One of names(), if it unpacks to at most `limit` bytes.
    QByteArray read(const QString& name, qint64 limit, const Progress& progress = {});

    /// What one of names() states that it unpacks to.
    qint64 sizeOf(const QString& name) const { return m_entries.at(name).size; }

    /// For a message: "3 .pdf files and 1 .dwg file", or "nothing".
    QString summary() const;

private:
    struct Archive {
        QByteArray bytes;
        std::unique_ptr<zip, void (*)(zip*)> handle;
    };

    struct Entry {
        zip* archive;
        qint64 index;
        qint64 size;
        bool isLocked;
    };

    void add(QByteArray bytes, const QString& folder);

    std::vector<Archive> m_archives;
    QStringList m_names;
    std::map<QString, Entry> m_entries;
    qint64 m_allowance;
    qint64 m_unpacked = 0;
};

/// Whether the bytes begin as a zip does.
bool isZip(const QByteArray& bytes);

/// An archive of one or more files. The same files always give the same bytes.
QByteArray zipOf(const std::map<QString, QByteArray>& files);

} // namespace lampwright
