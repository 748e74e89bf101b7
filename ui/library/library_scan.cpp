#include "ui/library/library_scan.h"

#include "render/formats/links.h"
#include "render/formats/profiles/profile.h"
#include "render/formats/profiles/profile_archive.h"
#include "render/scene/rounding.h"
#include "ui/widgets/file_types.h"
#include "ui/widgets/number_text.h"

#include <QDirIterator>
#include <QtConcurrentRun>

namespace lampwright {
namespace {

/// `title` serves where the file names no product.
LibraryEntry libraryEntryOf(const QString& path, const QString& title, const std::function<Photometry()>& read)
{
    LibraryEntry entry{path, title};
    try {
        const Photometry photometry = read();
        if (const QString product = photometry.product.simplified(); !product.isEmpty())
            entry.title = product;
        entry.maker = photometry.maker.simplified();
        entry.figures = numberText(roundedToDigits(photometry.flux, 3), "lm");
        if (photometry.watts > 0)
            entry.figures += ", " + numberText(photometry.watts, "W");
        if (photometry.temperature > 0)
            entry.figures += ", " + numberText(photometry.temperature, "K");
        if (photometry.cri > 0)
            entry.figures += QString(", CRI %1").arg(qRound(photometry.cri));
        entry.curves = polarCurvesOf(photometry);
    } catch (const Error& error) {
        entry.problem = error.message();
    }
    return entry;
}

bool wantsMore(const QPromise<LibraryEntry>& promise)
{
    return !promise.isCanceled() && promise.future().resultCount() < mostLibraryEntries;
}

void scanFile(QPromise<LibraryEntry>& promise, const QString& path)
{
    const QString fileName = QFileInfo(path).fileName();
    if (!isProfileArchive(path)) {
        promise.addResult(libraryEntryOf(path, fileName, [&] { return *linkProfile(path).photometry; }));
        return;
    }
    try {
        ProfileArchive archive(readProfileFile(path));
        for (const QString& variant : archive.variants()) {
            if (!wantsMore(promise))
                return;
            const bool isOnly = archive.variants().size() == 1;
            promise.addResult(libraryEntryOf(isOnly ? path : ProfilePath{path, variant}.written(),
                                             isOnly ? fileName : variant, [&] { return archive.read(variant); }));
        }
    } catch (const Error& error) {
        promise.addResult(LibraryEntry{.path = path, .title = fileName, .problem = error.message()});
    }
}

void scanFolders(QPromise<LibraryEntry>& promise, const QStringList& folders)
{
    const FileType profiles = profileFileType();
    QSet<QString> seen;
    for (const QString& folder : folders) {
        QStringList paths;
        QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext() && seen.size() < mostLibraryEntries && !promise.isCanceled()) {
            if (const QString path = files.next(); profiles.matches(path) && !seen.contains(path)) {
                seen.insert(path);
                paths << path;
            }
        }
        paths.sort(Qt::CaseInsensitive);
        for (const QString& path : paths) {
            if (!wantsMore(promise))
                return;
            scanFile(promise, path);
        }
    }
}

} // namespace

QFuture<LibraryEntry> scanLibrary(const QStringList& folders)
{
    // A pool of its own, so that a slow network drive never holds up picking or autosave.
    static QThreadPool pool;
    return QtConcurrent::run(&pool, scanFolders, folders);
}

} // namespace lampwright
