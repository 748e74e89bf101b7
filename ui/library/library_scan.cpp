#include "ui/library/library_scan.h"

#include "render/formats/links.h"
#include "render/scene/rounding.h"
#include "ui/widgets/file_types.h"
#include "ui/widgets/number_text.h"

#include <QDirIterator>
#include <QtConcurrentRun>

namespace lampwright {
namespace {

LibraryEntry libraryEntryOf(const QString& path)
{
    LibraryEntry entry{path, QFileInfo(path).fileName()};
    try {
        const std::shared_ptr<const Photometry> photometry = linkProfile(path).photometry;
        if (const QString product = photometry->product.simplified(); !product.isEmpty())
            entry.title = product;
        entry.maker = photometry->maker.simplified();
        entry.figures = numberText(roundedToDigits(photometry->flux, 3), "lm");
        if (photometry->watts > 0)
            entry.figures += ", " + numberText(photometry->watts, "W");
        entry.curves = polarCurvesOf(*photometry);
    } catch (const Error& error) {
        entry.problem = error.message();
    }
    return entry;
}

void scanFolders(QPromise<LibraryEntry>& promise, const QStringList& folders)
{
    const FileType profiles = profileFileType();
    QSet<QString> seen;
    for (const QString& folder : folders) {
        QStringList paths;
        QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext() && seen.size() < mostLibraryFiles && !promise.isCanceled()) {
            if (const QString path = files.next(); profiles.matches(path) && !seen.contains(path)) {
                seen.insert(path);
                paths << path;
            }
        }
        paths.sort(Qt::CaseInsensitive);
        for (const QString& path : paths) {
            if (promise.isCanceled())
                return;
            promise.addResult(libraryEntryOf(path));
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
