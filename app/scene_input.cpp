#include "app/scene_input.h"

#include "app/console.h"
#include "render/formats/import.h"
#include "render/formats/outside.h"
#include "render/scene/looks.h"
#include "render/scene/open_gaps.h"
#include "render/scene/playback.h"

namespace lampwright {
namespace {

const Look& requireLook(const Scene& scene, const QString& name, const QString& path)
{
    if (const Look* look = lookNamed(scene, name))
        return *look;
    QStringList names;
    for (const Look& look : scene.looks)
        names << '"' + look.name + '"';
    throw Error(QString("%1 has no look \"%2\"; it has %3")
                    .arg(path, name, names.isEmpty() ? QString("none") : names.join(", ")));
}

} // namespace

Scene sceneIn(const LightState& state, const Scene& base, const QString& path)
{
    if (state.seconds)
        return sceneAt(base, *state.seconds);
    return state.look.isEmpty() ? base : sceneInLook(base, requireLook(base, state.look, path));
}

Scene loadScene(const QString& path, MissingFiles missing, const LightState& state)
{
    LoadedScene loaded = openScene(path, ProgressBar("Reading").progress());
    printWarnings(loaded.warnings);
    loaded.scene = sceneIn(state, loaded.scene, path);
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

QCommandLineOption lookOption()
{
    return {"look", "Sets the lights as in the look of that name.", "NAME"};
}

LightState lightStateOf(const Arguments& arguments)
{
    if (!arguments.has("look"))
        return {arguments.has("time") ? std::optional(arguments.number("time", 0, 1e9)) : std::nullopt};
    if (arguments.has("time"))
        throw UsageError("a look has no timeline, so --look cannot go with --time");
    if (arguments.text("look").isEmpty())
        throw UsageError("--look needs a name");
    return {.look = arguments.text("look")};
}

} // namespace lampwright
