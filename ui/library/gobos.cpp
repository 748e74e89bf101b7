#include "ui/library/gobos.h"

#include "render/formats/links.h"
#include "render/scene/rounding.h"

#include <QDir>
#include <QImageReader>

namespace lampwright {
namespace {

void putOnSelectedSpots(Workbench& workbench, const QString& path)
{
    Document& document = workbench.document();
    const QSet<Id> selected(document.selection().begin(), document.selection().end());
    const auto isTaker = [selected](const Light& light) {
        return light.type == LightType::Spot && selected.contains(light.id);
    };
    if (std::ranges::none_of(document.scene().lights, isTaker)) {
        workbench.say("Select a spot light first: a dropped image becomes its gobo.");
        return;
    }
    workbench.jobs().runForScene(
        "Reading " + QFileInfo(path).fileName(), [path](const Progress&) { return linkImage(path); },
        [&document, isTaker](const FileLink& image) {
            document.edit("Change Gobo", [&](Scene& scene) {
                for (Light& light : scene.lights)
                    if (isTaker(light))
                        setGobo(light, image);
            });
        });
}

} // namespace

FileType imageFileType()
{
    FileType images{"Images"};
    for (const QByteArray& format : QImageReader::supportedImageFormats())
        images.suffixes << QString::fromLatin1(format);
    return images;
}

const std::vector<FileLink>& builtInGobos()
{
    static const std::vector<FileLink> gobos = [] {
        std::vector<FileLink> links;
        for (const QFileInfo& file : QDir(":/gobos").entryInfoList())
            links.push_back(linkImage(file.filePath()));
        return links;
    }();
    return gobos;
}

void setGobo(Light& spot, const FileLink& gobo)
{
    const dvec3 level = cross(normalize(spot.direction), {0, 1, 0});
    if (gobo.isSet() && !spot.gobo.isSet() && length(level) > 0.05)
        spot.across = withoutNoise(normalize(level));
    spot.gobo = gobo;
}

void installGoboDrop(Workbench& workbench)
{
    workbench.addFileHandler(imageFileType(), [&workbench](const QString& path, const std::optional<dvec3>&) {
        putOnSelectedSpots(workbench, path);
    });
}

} // namespace lampwright
