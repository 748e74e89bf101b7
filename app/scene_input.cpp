#include "app/scene_input.h"

#include "app/console.h"
#include "render/formats/import.h"
#include "render/scene/playback.h"

#include <QFileInfo>

namespace lampwright {

void requireFiles(const Scene& scene, const QString& path, MissingFiles missing)
{
    const auto require = [&](const FileLink& link, const Item& user) {
        if (link.isMissing())
            throw Error(QString("%1: \"%2\" needs %3, without which the result would be wrong")
                            .arg(path, user.name, link.path));
    };
    if (missing == MissingFiles::Warn)
        return;
    for (const Light& light : scene.lights) {
        if (light.enabled && light.type == LightType::Spot)
            require(light.gobo, light);
        if (light.enabled && light.type == LightType::Luminaire)
            require(light.profile, light);
    }
    for (const Object& object : scene.objects) {
        const bool isThere = object.model.bytes || QFileInfo::exists(object.model.path); // If so, it is damaged.
        if (object.enabled && (missing == MissingFiles::Refuse || isThere))
            require(object.model, object);
    }
}

Scene loadScene(const QString& path, MissingFiles missing, std::optional<double> seconds)
{
    LoadedScene loaded = openScene(path, ProgressBar("Reading").progress());
    printWarnings(loaded.warnings);
    if (seconds)
        loaded.scene = sceneAt(loaded.scene, *seconds);
    requireFiles(loaded.scene, path, missing);
    return std::move(loaded.scene);
}

QCommandLineOption timeOption()
{
    return {"time", "Plays the cues up to this many seconds.", "S"};
}

std::optional<double> timeOf(const Arguments& arguments)
{
    return arguments.has("time") ? std::optional(arguments.number("time", 0, 1e9)) : std::nullopt;
}

} // namespace lampwright
