#include "render/scene/open_gaps.h"

#include "render/scene/changed_material.h"
#include "render/scene/panorama.h"
#include "render/scene/photometry.h"
#include "render/scene/sky.h"

#include <QFileInfo>
#include <QSet>

namespace lampwright {
namespace {

bool isFilled(const Gap& gap, const Object& object)
{
    if (gap.material.isEmpty())
        return false;
    const auto change = object.materials.find(gap.material);
    if (object.material || (change != object.materials.end() && statesOptics(change->second)))
        return true;
    return !object.parts.empty() &&
           std::ranges::none_of(partsOf(object), [&](const Part& part) { return part.material->name == gap.material; });
}

/// The model has been replaced or edited, and what the project said of it no longer takes effect.
std::vector<Gap> strayChangesOf(const Object& object)
{
    if (object.materials.empty() && object.parts.empty())
        return {};
    QSet<QString> materials;
    QSet<QString> parts;
    for (const Part& part : object.model.model->parts) {
        materials.insert(part.material->name);
        parts.insert(part.name);
    }
    std::vector<Gap> gaps;
    for (const auto& [name, change] : object.materials)
        if (!materials.contains(name))
            gaps.push_back({QString("The project changes the material \"%1\", which this model lacks.").arg(name)});
    for (const auto& [name, state] : object.parts)
        if (state == PartState::Off && !parts.contains(name))
            gaps.push_back({QString("The project switches off the part \"%1\", which this model lacks.").arg(name)});
    return gaps;
}

std::optional<Gap> gapInSky(const Light& sky, const FileLink& file)
{
    constexpr int smallestPhoto = 200; // Pixels.
    if (const Panorama* image = file.panorama.get();
        image && image->size.y > smallestPhoto && std::abs(image->size.x - 2 * image->size.y) > image->size.y / 50)
        return Gap{"It is not twice as wide as it is high, so it may not be a picture of all directions."};
    if (file.weather && !radiationOf(sky) && !isBelowHorizon(sky))
        return Gap{"It has no weather for this day and hour, so the usual daylight stands in."};
    return {};
}

std::vector<OpenGap> gapsOf(const Scene& scene, bool accepted)
{
    std::vector<OpenGap> gaps;
    QSet<QString> seen;
    const auto add = [&](const Gap& gap, const FileLink& link, const Item& user) {
        const OpenGap open{gap, link.path, user.id, link.isMissing()};
        const QString key = link.path + '\n' + gap.what;
        if (!seen.contains(key) && (!open.isWholeFile && scene.accepted.contains(open.text())) == accepted)
            gaps.push_back(open);
        seen.insert(key);
    };
    const auto addLink = [&](const FileLink& link, const Item& user) {
        if (link.isMissing())
            add({"The file is missing, or cannot be read.", {}, true}, link, user);
        if (link.photometry)
            for (const Gap& gap : link.photometry->gaps)
                add(gap, link, user);
    };
    for (const Object& object : scene.objects) {
        if (!object.enabled)
            continue;
        addLink(object.model, object);
        if (!object.model.model)
            continue;
        for (const std::vector<Gap>& list : {object.model.model->gaps, strayChangesOf(object)})
            for (const Gap& gap : list)
                if (!isFilled(gap, object))
                    add(gap, object.model, object);
    }
    for (const Light& light : scene.lights) {
        if (light.enabled && light.type == LightType::Spot)
            addLink(light.gobo, light);
        if (light.enabled && light.type == LightType::Area)
            addLink(light.image, light);
        if (light.enabled && light.type == LightType::Luminaire)
            addLink(light.profile, light);
        if (light.enabled && isSky(light) && (isImageSky(light) || light.byPlace)) {
            const FileLink& file = isImageSky(light) ? light.surroundings : light.weather;
            addLink(file, light);
            if (const std::optional<Gap> gap = gapInSky(light, file))
                add(*gap, file, light);
        }
    }
    return gaps;
}

} // namespace

QString OpenGap::text() const
{
    return QFileInfo(path).fileName() + ": " + what;
}

std::vector<OpenGap> openGapsOf(const Scene& scene)
{
    return gapsOf(scene, false);
}

std::vector<OpenGap> acceptedGapsOf(const Scene& scene)
{
    return scene.accepted.isEmpty() ? std::vector<OpenGap>() : gapsOf(scene, true);
}

} // namespace lampwright
