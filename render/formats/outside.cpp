#include "render/formats/outside.h"

#include "render/scene/error.h"
#include "render/scene/file_properties.h"

#include <QDir>

#include <filesystem>
#include <set>

namespace lampwright {
namespace {

QStringList filesOf(const FileLink& link)
{
    return QStringList(link.path) + link.beside;
}

QString realPath(const QString& path)
{
    return QFileInfo(path).canonicalFilePath();
}

/// With symbolic links followed, so that the user is shown, and agrees to, the files themselves.
template <typename Choose>
QStringList gathered(Scene scene, const Choose& choose)
{
    std::set<QString> paths;
    visitLinks(scene, [&](const FileLink& link) {
        for (const QString& path : choose(link))
            paths.insert(path);
    });
    QStringList real;
    std::ranges::transform(paths, std::back_inserter(real), realPath);
    real.removeAll(QString());
    real.removeDuplicates();
    return real;
}

} // namespace

QStringList outsideFiles(const Scene& scene, Taking taking)
{
    Scene taken = scene;
    if (taking != Taking::All) {
        std::erase_if(taken.objects, [&](const Object& object) { return !object.enabled || taking == Taking::Rig; });
        taken.variants.clear();
        taken.underlays.clear();
    }
    if (taking == Taking::Images && scene.cues.empty())
        std::erase_if(taken.lights, [](const Light& light) { return !light.enabled; });
    return gathered(std::move(taken), [&](const FileLink& link) {
        QStringList paths = link.isMissing() ? QStringList() : link.outside;
        if (taking == Taking::Images && !link.image && !link.panorama)
            paths.removeAll(link.path);
        return paths;
    });
}

void requireAgreement(const Scene& scene, Taking taking)
{
    QStringList paths = outsideFiles(scene, taking);
    if (paths.isEmpty())
        return;
    for (QString& path : paths)
        path = QDir::toNativeSeparators(path);
    throw Error(
        "these files lie outside the project's folder, and would go into the output. Add --outside to agree:\n  " +
        paths.join("\n  "));
}

Scene withAgreement(Scene scene, const QStringList& paths)
{
    const QSet<QString> agreed(paths.begin(), paths.end());
    if (!agreed.isEmpty())
        visitLinks(scene, [&](FileLink& link) {
            link.outside.removeIf([&](const QString& path) { return agreed.contains(realPath(path)); });
        });
    return scene;
}

QStringList trustedFiles(const Scene& scene)
{
    return gathered(scene, [](const FileLink& link) {
        // What a project carries vouches for no file of that name.
        QStringList paths = link.bytes || link.isMissing() ? QStringList() : filesOf(link);
        paths.removeIf([&](const QString& path) { return link.outside.contains(path); });
        return paths;
    });
}

void requireUnused(const Scene& scene, const QString& path)
{
    const QFileInfo target(path);
    if (!target.exists())
        return;
    for (const QString& used : gathered(scene, filesOf))
        if (std::error_code absent;
            equivalent(target.filesystemFilePath(), QFileInfo(used).filesystemFilePath(), absent))
            throw Error(path + " was not saved: the scene uses that file. Choose another name");
}

} // namespace lampwright
