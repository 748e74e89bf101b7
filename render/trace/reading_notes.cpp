#include "render/trace/reading_notes.h"

#include "render/scene/flash.h"
#include "render/scene/open_gaps.h"
#include "render/scene/unreal_surfaces.h"
#include "render/scene/words.h"

namespace lampwright {
namespace {

bool glowsAnywhere(const Object& object)
{
    const auto glows = [](const Part& part) { return part.material->emissive != dvec3(0); };
    if (!object.enabled || object.material)
        return object.enabled && object.material && object.material->emissive != dvec3(0);
    return object.model.model && std::ranges::any_of(object.model.model->parts, glows);
}

} // namespace

QStringList meterNotes(const Scene& scene)
{
    QStringList notes;
    const auto note = [&](const QString& text, const auto& concerns) {
        QStringList names;
        for (const Light& light : scene.lights)
            if (light.enabled && concerns(light))
                names << light.name;
        if (!names.isEmpty())
            notes << text.arg(names.size() == 1 ? '"' + names[0] + '"' : counted(names.size(), "light"));
    };
    note("Shadows are off for %1 in pictures only: for meters, objects block all light.",
         [](const Light& light) { return !light.shadows; });
    note("The limit to some objects holds for %1 in pictures only: for meters, all light reaches everything.",
         [](const Light& light) { return light.only.has_value(); });
    note("The flash of %1 is read as the steady lux that gives the same exposure in 1/125 s.",
         [](const Light& light) { return flashOf(light).has_value(); });
    for (const Meter& meter : scene.meters)
        if (!meter.against.isEmpty() && std::ranges::count(scene.meters, meter.against, &Item::name) == 0)
            notes << QString(R"("%1" has no ratio, since no meter is called "%2".)").arg(meter.name, meter.against);
    if (scene.ambient.illuminance > 0 && scene.ambient.color != dvec3(0))
        notes << "The ambient fill is for pictures only: meters do not count it.";
    if (std::ranges::count(scene.meters, MeterKind::Glare, &Meter::kind) > 0)
        note("A glare meter takes the bounced light of %1 as background, and no window as a source. Switch daylight "
             "off to rate the lamps.",
             isDaylight);
    if (std::ranges::any_of(scene.objects, glowsAnywhere))
        notes << "Glowing materials light nothing, and meters do not count them. Add a light in their place.";
    if (scene.haze.density > 0)
        notes << "The haze is for pictures only: meters read as in clear air.";
    return notes;
}

QStringList modelNotes(const Scene& scene)
{
    QStringList notes;
    for (const OpenGap& gap : acceptedGapsOf(scene))
        notes << "Accepted as it is: " + gap.text();
    for (const Object& object : scene.objects)
        for (const UnrealSurface& surface : object.enabled ? unrealSurfacesOf(object) : std::vector<UnrealSurface>())
            notes << QString("\"%1\" in \"%2\" reflects %3%, which no real paint does.")
                         .arg(surface.material, object.name, QString::number(100 * surface.reflectance, 'f', 0));
    return notes;
}

QStringList gapTexts(const Scene& scene)
{
    QStringList texts;
    for (const OpenGap& gap : openGapsOf(scene))
        texts << gap.text();
    return texts;
}

QString whyUnsettled(const MeterReading& reading)
{
    const auto some = [&](size_t count) {
        return QString("%1 of its %2").arg(count).arg(counted(reading.points.size(), "point"));
    };
    QStringList causes;
    if (reading.isIncomplete)
        causes << "something in the scene's files is missing or guessed";
    if (reading.blurred > 0)
        causes << "at " + some(reading.blurred) +
                      ", a beam from a hollow mirror or from two mirrors can be found only roughly";
    if (reading.unsettled > reading.blurred)
        causes << some(reading.unsettled - reading.blurred) +
                      " hit the sample cap, or stand in a shut room that absorbs no light";
    return causes.join("; ") + '.';
}

} // namespace lampwright
