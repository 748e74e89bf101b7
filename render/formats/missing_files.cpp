#include "render/formats/missing_files.h"

#include "render/scene/error.h"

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

} // namespace lampwright
