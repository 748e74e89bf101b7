#include "render/formats/links.h"

#include "render/formats/files.h"
#include "render/formats/models/model_file.h"
#include "render/formats/outside.h"
#include "render/formats/plans.h"
#include "render/formats/profiles/profile.h"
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
    FileLink fresh{.path = link.path, .variant = link.variant};
    fresh = kind == PropertyKind::Model       ? withModel(fresh, progress)
            : kind == PropertyKind::FloorPlan ? withPlan(fresh, progress)
            : kind == PropertyKind::Profile   ? withProfile(fresh)
                                              : withImage(fresh);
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
    QStringList warnings;
    visitLinks(scene, [&](const FileLink& link) {
        if (!link.bytes && !link.path.startsWith(":/"))
            warnings << QString("%1 is only linked, so the project still needs it.").arg(link.path);
    });
    warnings.removeDuplicates();
    return {std::move(scene), warnings};
}

} // namespace lampwright
