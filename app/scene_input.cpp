#include "app/scene_input.h"

#include "app/console.h"
#include "render/formats/import.h"
#include "render/formats/outside.h"
#include "render/scene/open_gaps.h"
#include "render/scene/playback.h"

namespace lampwright {

Scene loadScene(const QString& path, MissingFiles missing, std::optional<double> seconds)
{
    LoadedScene loaded = openScene(path, ProgressBar("Reading").progress());
    printWarnings(loaded.warnings);
    if (seconds)
        loaded.scene = sceneAt(loaded.scene, *seconds);
    requireFiles(loaded.scene, path, missing);
    warnAboutGaps(loaded.scene);
    return std::move(loaded.scene);
}

void warnAboutGaps(const Scene& scene)
{
    for (const OpenGap& gap : openGapsOf(scene))
        if (!gap.isWholeFile) // Reading the project has said more of those.
            printWarnings({gap.text()});
}

QCommandLineOption outsideOption()
{
    return {"outside", "Agrees that files from outside the project's folder go into the output."};
}

Scene asAgreed(const Scene& scene, const Arguments& arguments)
{
    return arguments.has("outside") ? withAgreement(scene, outsideFiles(scene, Taking::All)) : scene;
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
