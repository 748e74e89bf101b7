#include "render/formats/links.h"

#include "render/formats/files.h"
#include "render/formats/models/model_file.h"
#include "render/formats/outside.h"
#include "render/formats/plans.h"
#include "render/formats/profiles/profile.h"
#include "render/formats/skies/epw.h"
#include "render/lights/panorama_sun.h"
#include "render/scene/file_properties.h"
#include "render/scene/limits.h"

#include <QFileInfo>

namespace lampwright {
namespace {

const QByteArray& carriedBytes(FileLink& link, qint64 limit)
{
    if (!link.bytes)
        link.bytes = std::make_shared<const QByteArray>(readFile(link.path, limit));
    return *link.bytes;
}

FileLink linkTo(const QString& path)
{
    return {.path = QFileInfo(path).absoluteFilePath()};
}

} // namespace

FileLink withModel(FileLink link, const Progress& progress)
{
    ModelSource source(link);
    link.model = readModelFile(source, ModelContent::Geometry, progress).model;
    source.listSideFiles(link);
    return link;
}

FileLink withProfile(FileLink link)
{
    return withPhotometry(std::move(link));
}

FileLink withImage(FileLink link)
{
    const QByteArray& bytes = carriedBytes(link, limits::imageBytes);
    link.image = std::make_shared<const QImage>(within(link.path, [&] { return decodeImage(bytes, link.path); }));
    return link;
}

FileLink withContent(FileLink link, PropertyKind kind, const Progress& progress)
{
    const auto decoded = [&](qint64 limit, const auto& decode) {
        const QByteArray bytes = link.bytes ? *link.bytes : readFile(link.path, limit);
        return within(link.path, [&] { return decode(bytes); });
    };
    switch (kind) {
    case PropertyKind::Model:
        return withModel(link, progress);
    case PropertyKind::FloorPlan:
        return withPlan(link, progress);
    case PropertyKind::Profile:
        return withProfile(link);
    case PropertyKind::SkyImage:
        link.panorama = std::make_shared<const Panorama>(panoramaOf(decoded(limits::imageBytes, decodeLinearPicture)));
        return link;
    case PropertyKind::WeatherFile:
        link.weather = std::make_shared<const Weather>(decoded(limits::weatherBytes, parseEpw));
        return link;
    default:
        return withImage(link);
    }
}

FileLink linkFile(const QString& path, PropertyKind kind, const Progress& progress)
{
    return withContent(linkTo(path), kind, progress);
}

FileLink linkModel(const QString& path, const Progress& progress)
{
    return withModel(linkTo(path), progress);
}

FileLink linkProfile(const QString& path)
{
    const auto [file, variant] = splitVariant(path);
    FileLink link = linkTo(file);
    link.variant = variant;
    return withProfile(link);
}

FileLink linkImage(const QString& path)
{
    return withImage(linkTo(path));
}

FileLink readAgain(const FileLink& link, PropertyKind kind, const Progress& progress)
{
    FileLink fresh = withContent({.path = link.path, .variant = link.variant}, kind, progress);
    fresh.outside.removeIf([&](const QString& path) { return link.beside.contains(path); });
    fresh.outside << link.outside;
    fresh.outside.removeDuplicates();
    return kind == PropertyKind::Model && link.bytes ? embedded(fresh, progress) : fresh;
}

FileLink embedded(const FileLink& model, const Progress& progress)
{
    ModelSource source(model);
    const std::shared_ptr<const Model> content = readModelFile(source, ModelContent::Geometry, progress).model;
    // It may have come to name other files since the user agreed.
    FileLink read = model;
    source.listSideFiles(read);
    read.outside.removeIf([&](const QString& path) { return model.beside.contains(path); });
    read.outside << model.outside;
    read.model = content;
    requireAgreement({.objects = {{.model = read}}}, Taking::All);
    FileLink link = source.carried();
    link.model = content;
    return link;
}

void embedSkyFiles(Scene& scene)
{
    std::map<QString, std::shared_ptr<const QByteArray>> files;
    visitLinks(scene, [&](FileLink& link) {
        if (link.bytes || (!link.panorama && !link.weather))
            return;
        link.bytes = files[link.path];
        carriedBytes(link, limits::imageBytes);
        files[link.path] = link.bytes;
    });
}

LoadedScene withModelsEmbedded(Scene scene, const Progress& progress)
{
    requireAgreement(scene, Taking::All);
    std::map<QString, FileLink> links;
    for (Object& object : scene.objects) {
        if (!object.model.isSet() || object.model.bytes)
            continue;
        FileLink& link = links[object.model.path];
        if (!link.isSet())
            link = embedded(object.model, progress);
        object.model = link;
    }
    for (Underlay& underlay : scene.underlays)
        if (!underlay.file.isMissing())
            carriedBytes(underlay.file, limits::planBytes);
    embedSkyFiles(scene);
    QStringList warnings;
    visitLinks(scene, [&](const FileLink& link) {
        if (!link.bytes && !link.path.startsWith(":/"))
            warnings << QString("%1 is only linked, so the project still needs it.").arg(link.path);
    });
    warnings.removeDuplicates();
    return {std::move(scene), warnings};
}

} // namespace lampwright
