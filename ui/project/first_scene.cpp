#include "ui/project/first_scene.h"

#include "render/design/room_finding.h"
#include "render/scene/rigs.h"

namespace lampwright {
namespace {

LoadedScene withFoundRooms(Scene scene, const Progress& progress)
{
    FoundRooms found = newRoomsIn(scene, progress);
    scene.rooms = std::move(found.rooms);
    scene.camera.exposure = rigExposure;
    if (!scene.rooms.empty())
        scene.camera = cameraInto(scene.rooms, scene.camera);
    return {std::move(scene), found.warnings};
}

} // namespace

bool statesRooms(const ImportedModel& model)
{
    return model.object.model.model && !model.object.model.model->spaces.empty();
}

LoadedScene firstSceneOf(const ImportedModel& model, const Progress& progress)
{
    LoadedScene loaded;
    if (statesRooms(model)) {
        Scene building = sceneOf(model);
        // A file of spaces alone has no walls, so its rooms need their own.
        const bool hasWalls = !building.objects.empty();
        building.objects = {model.object};
        loaded = withFoundRooms(building, progress);
        for (Room& room : loaded.scene.rooms)
            room.surfaces = !hasWalls;
        if (!hasWalls)
            loaded.scene.objects.clear();
    }
    if (loaded.scene.rooms.empty())
        loaded.scene = sceneAround(model, 1); // The docks leave the viewport about square.
    return loaded;
}

LoadedScene firstSceneOf(const ImportedPlan& plan, const Progress& progress)
{
    LoadedScene loaded = withFoundRooms({.underlays = {plan.underlay}}, progress);
    loaded.scene.camera.cut.reset(); // Rooms with their own surfaces are seen into anyway.
    if (loaded.scene.rooms.empty()) {
        loaded.scene.camera = cameraOver(plan.underlay, loaded.scene.camera);
        loaded.warnings << plan.underlay.name + ": no rooms were found on it. Check its unit, or draw them over it.";
    }
    loaded.warnings = plan.warnings + loaded.warnings;
    return loaded;
}

} // namespace lampwright
