#include "render/formats/links.h"

#include "render/formats/files.h"
#include "render/formats/models/model_file.h"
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

FileLink withModel(FileLink link, const Progress& progress, QStringList& warnings)
{
    ModelSource source(link);
    link.model = readModelFile(source, ModelContent::Geometry, progress).model;
    source.listSideFiles(link);
    for (const Gap& gap : link.model->gaps)
        warnings << link.path + ": " + gap.what;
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
    QStringList warnings;
    return withModel(linkTo(path), progress, warnings);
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

LoadedScene withModelsEmbedded(Scene scene, const Progress& progress)
{
    QStringList warnings;
    std::map<QString, FileLink> embedded;
    for (Object& object : scene.objects) {
        if (!object.model.isSet() || object.model.bytes)
            continue;
        FileLink& link = embedded[object.model.path];
        if (!link.isSet()) {
            ModelSource source(object.model);
            const std::shared_ptr<const Model> model = readModelFile(source, ModelContent::Geometry, progress).model;
            link = source.carried();
            link.model = model;
            FileLink read;
            source.listSideFiles(read);
            for (const QString& name : read.outside)
                warnings << QString("%1: the texture \"%2\" lies outside the model's folder, and was not embedded.")
                                .arg(link.path, name);
        }
        object.model = link;
    }
    visitLinks(scene, [&](const FileLink& link) {
        if (!link.bytes && !link.path.startsWith(":/"))
            warnings << QString("%1 is only linked, so the project still needs it.").arg(link.path);
    });
    warnings.removeDuplicates();
    return {std::move(scene), warnings};
}

} // namespace lampwright
