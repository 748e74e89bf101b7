#include "app/console.h"
#include "app/measuring.h"
#include "app/scene_input.h"
#include "render/design/hanging.h"
#include "render/design/room_fill.h"
#include "render/formats/links.h"
#include "render/formats/outside.h"

namespace lampwright {
namespace {

std::vector<Id> roomsToFill(const Scene& scene, const Arguments& arguments)
{
    std::vector<Id> ids;
    for (const Room& room : scene.rooms) {
        if (arguments.has("room") && room.name != arguments.text("room"))
            continue;
        ids.push_back(room.id);
        if (!canBeFilled(scene, room))
            printWarnings(
                {QString(R"("%1" has no "use" and no "target" in lux, so it is left as it is.)").arg(room.name)});
    }
    if (ids.empty())
        throw Error(arguments.file() + (arguments.has("room") ? " has no room called \"" + arguments.text("room") + '"'
                                                              : " has no rooms"));
    return ids;
}

void runFill(const Arguments& arguments)
{
    const QString output = Arguments::outputPath(arguments.text("output"), {"lamp"});
    RoomFill fill{.others = static_cast<OtherLights>(arguments.choice("others", {"replace", "remove", "keep"}))};
    if (arguments.has("height"))
        fill.height = arguments.number("height", 0.1, 1000);
    if (arguments.has("tile"))
        fill.tile = arguments.number("tile", 0.1, 10);
    const QString use = arguments.has("use") ? arguments.text("use") : QString();
    if (const std::optional<QString> problem =
            use.isEmpty() ? std::nullopt : findProperty(Room(), "use")->problemWith(use))
        throw UsageError("--use " + *problem);
    fill.fixture = luminaireOf(linkProfile(arguments.text("with")));

    Scene scene = asAgreed(loadScene(arguments.file(), MissingFiles::Refuse), arguments);
    requireUnused({.lights = {fill.fixture}}, output);
    for (Room& room : scene.rooms)
        if (!use.isEmpty() && !canBeFilled(scene, room) &&
            (!arguments.has("room") || room.name == arguments.text("room")))
            findProperty(room, "use")->set(room, use);
    fill.rooms = roomsToFill(scene, arguments);
    const Proposal proposal =
        within(arguments.file(), [&] { return fillRooms(scene, fill, ProgressBar("Filling").progress()); });
    writeProject(proposal.scene, output);
    printResult(resultTables({}, {}, proposal.rooms) + '\n' + proposal.summary + '\n');
    warnAboutGaps({.lights = {fill.fixture}});
    warnAboutReadings(proposal.scene, {}, proposal.rooms);
    if (!proposal.shortfalls.isEmpty())
        throw Error(output + " holds the nearest layout, which does not meet every target. " +
                    proposal.shortfalls.join(' '));
}

} // namespace

Command fillCommand()
{
    return {"fill",
            {"SCENE"},
            "Lays out the fewest of one luminaire that meet each room's targets.",
            {{{"o", "output"}, "The project with its new luminaires.", "OUT"},
             {"with", "The luminaire: an IES, EULUMDAT, GLDF or zip file.", "PROFILE"},
             {"room", "Fills only the room of this name.", "NAME"},
             {"use", "Gives this use to rooms that have no target, such as office.", "USE"},
             {"height", "Hangs them this many metres above the floor (on the ceiling).", "M"},
             {"tile", "Keeps them to a ceiling grid of this many metres, such as 0.6.", "M"},
             {"others", "Removes a room's grids and switches off its other lights (replace).", "replace|remove|keep",
              "replace"},
             outsideOption()},
            runFill};
}

} // namespace lampwright
