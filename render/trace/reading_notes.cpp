#include "render/trace/reading_notes.h"

#include "render/scene/words.h"

namespace lampwright {

QStringList meterNotes(const Scene& scene)
{
    QStringList shadowless;
    for (const Light& light : scene.lights)
        if (light.enabled && !light.shadows)
            shadowless << light.name;

    QStringList notes;
    if (!shadowless.isEmpty())
        notes << QString("Shadows are off for %1 in pictures only: for meters, objects block all light.")
                     .arg(shadowless.size() == 1 ? '"' + shadowless[0] + '"' : counted(shadowless.size(), "light"));
    if (scene.ambient.illuminance > 0 && scene.ambient.color != dvec3(0))
        notes << "The ambient fill is for pictures only: meters do not count it.";
    return notes;
}

} // namespace lampwright
