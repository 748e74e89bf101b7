#include "app/scene_input.h"

#include "app/console.h"
#include "render/formats/import.h"
#include "render/scene/playback.h"

namespace lampwright {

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
