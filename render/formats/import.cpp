#include "render/formats/import.h"

#include "render/formats/files.h"
#include "render/formats/models/floor_survey.h"
#include "render/formats/models/model_file.h"
#include "render/formats/models/other_formats.h"
#include "render/formats/unread_formats.h"
#include "render/scene/rigs.h"
#include "render/scene/shots.h"
#include "render/scene/sky.h"
#include "render/scene/subject.h"
#include "render/scene/validation.h"

#include <QFileInfo>

namespace lampwright {
namespace {

constexpr double lowestCeiling = 1.9; // Metres. A smaller box is furniture.

/// Bare bulbs, which light walls and ceiling too.
std::vector<Light> indoorRig(const FloorSurvey& survey)
{
    constexpr double lumensPerSquareMetre = 1100;
    std::vector<Light> lights;
    for (const FloorSurvey::CeilingSpot& spot : survey.ceilingSpots()) {
        Light& light = lights.emplace_back();
        light.name = QString("Ceiling light %1").arg(lights.size());
        light.position = spot.position;
        light.intensity = std::min(lumensPerSquareMetre * spot.floorArea / (4 * pi), 1e12);
        light.radius = survey.bounds().size().y / 40;
    }
    return lights;
}

/// A high sun reaches the floor of rooms that are open above.
std::vector<Light> overheadRig()
{
    Light sky;
    sky.name = "Sky";
    sky.type = LightType::Sky;
    sky.direction = {0.35, -1, -0.4};
    sky.sunlight = 900;
    sky.skyIlluminance = 400;
    sky.isBackground = false;
    return {sky};
}

/// The EV100 that suits what these lights give the subject.
double exposureFor(const std::vector<Light>& lights, const Box& subject)
{
    double lux = 0;
    for (const Light& light : lights) {
        const double reach = std::max({distance(light.position, subject.centre()), subject.radius(), 1e-3});
        lux += light.dimmer * (isSky(light)        ? daylightOf(light).levelLux()
                               : isDaylight(light) ? light.illuminance
                                                   : lumensOf(light) / (4 * pi * reach * reach));
    }
    return std::clamp(std::floor(std::log2(0.15 * lux)), -10.0, 30.0);
}

Box boundsOfRig(const std::vector<Light>& lights)
{
    Box box;
    for (const Light& light : lights) {
        box.include(light.position - 1.0);
        box.include(light.position + 1.0);
    }
    return box;
}

constexpr auto unitNoteStart = "Its header gives its unit as";

QString unitNote(const ImportedModel& model)
{
    const ModelUnit& unit = *model.headerUnit;
    const dvec3 size = boundsOf(partsOf(model.object)).size() * unit.metres;
    return QString("%1 %2, which makes it %3 × %4 × %5 m. It is taken as metres unless it is imported in that unit, or "
                   "converted with --model-unit %6.")
        .arg(unitNoteStart, QString(unit.name).toLower(), QString::number(size.x), QString::number(size.y),
             QString::number(size.z), unit.symbol);
}

} // namespace

ImportedModel importModel(const QString& path, const Progress& progress)
{
    if (!modelSuffixes().contains(suffixOf(path)))
        throw unreadFormat(path);
    const QFileInfo info(path);
    ImportedModel imported;
    imported.object.name = info.completeBaseName();
    imported.object.model.path = info.absoluteFilePath();
    ModelSource source(imported.object.model);
    ModelFile file = readModelFile(source, ModelContent::Everything, progress);
    imported.object.model.model = file.model;
    imported.lights = std::move(file.lights);
    imported.camera = file.extras ? file.extras->camera : file.camera;
    imported.cameras = std::move(file.cameras);
    imported.extras = std::move(file.extras);
    source.listSideFiles(imported.object.model);
    imported.warnings = file.notes;
    imported.warnings.removeDuplicates();
    imported.assumedUp = customaryUpAxis(suffixOf(path), source.bytes());
    imported.headerUnit = unitInHeader(suffixOf(path), source.bytes());
    if (imported.headerUnit && likelyUnit(imported) != 1)
        imported.warnings.prepend(unitNote(imported));
    return imported;
}

double likelyUnit(const ImportedModel& model)
{
    // Few things that get lit are over 150 m across. At 1500 units, centimetres would make 15 m and millimetres 1.5 m.
    const dvec3 size = boundsOf(partsOf(model.object)).size();
    const double longest = largestOf(size);
    constexpr double smallestThing = 0.2; // Metres. Maya says centimetres whatever its user took the grid for.
    if (model.headerUnit && (model.headerUnit->metres != 0.01 || longest / 100 > smallestThing))
        return model.headerUnit->metres;
    const bool isLowAsMillimetres =
        size.y < 1000 * lowestCeiling / 2 && size.y > 100 * lowestCeiling && longest > 4 * size.y;
    if (model.extras || longest <= 150)
        return 1;
    return longest <= 1500 || isLowAsMillimetres ? 0.01 : 0.001;
}

ImportedModel inUnit(ImportedModel model, double metresPerUnit)
{
    model.warnings.removeIf([](const QString& note) { return note.startsWith(unitNoteStart); });
    model.object.scale *= metresPerUnit;
    model.object.position *= metresPerUnit;
    const Box box = boundsOf(partsOf(model.object));
    const bool isFar = !box.isEmpty() && !model.extras && length(box.centre()) > std::max(3 * box.radius(), 10.0);
    const dvec3 shift = isFar ? -dvec3(box.centre().x, box.min.y, box.centre().z) : dvec3(0);
    const auto move = [&](dvec3& point) { point = point * metresPerUnit + shift; };
    model.object.position += shift;
    for (Light& light : model.lights) {
        move(light.position);
        if (light.subject)
            move(*light.subject);
        light.radius *= metresPerUnit;
        if (light.range)
            *light.range *= metresPerUnit;
        if (light.size)
            *light.size *= metresPerUnit;
        if (light.type == LightType::Area && !model.extras) // glTF states its luminance.
            light.flux = lumensOf(light) * metresPerUnit * metresPerUnit;
    }
    if (model.camera) {
        move(model.camera->position);
        move(model.camera->target);
    }
    for (NamedCamera& camera : model.cameras) {
        move(camera.position);
        move(camera.target);
        if (camera.focus)
            *camera.focus *= metresPerUnit;
    }
    if (model.extras) {
        if (metresPerUnit != 1) // Their lights have moved, and stay as single ones.
            model.extras->layouts.clear();
        for (Meter& meter : model.extras->meters) {
            move(meter.position);
            if (meter.size)
                *meter.size *= metresPerUnit;
        }
    }
    return model;
}

ImportedModel withUpAxis(ImportedModel model, UpAxis axis)
{
    model.object.rotation.x = axis == model.assumedUp ? 0 : axis == UpAxis::Z ? -90 : 90;
    return model;
}

Scene sceneOf(const ImportedModel& model)
{
    Scene scene = model.extras.value_or(Scene());
    scene.lights = model.lights;
    scene.cameras = model.cameras;
    const std::vector<Part> parts = partsOf(model.object);
    if (!parts.empty())
        scene.objects = {model.object};
    scene.camera = model.camera.value_or(framed(Camera(), parts.empty() ? boundsOfRig(model.lights) : boundsOf(parts)));
    return scene;
}

Scene sceneAround(const ImportedModel& model, double aspect)
{
    Scene scene = sceneOf(model);
    if (scene.objects.empty() || model.extras || (model.camera && !model.lights.empty()))
        return scene;
    const FloorSurvey survey(partsOf(model.object));
    const bool isRoom = survey.isRoom() && survey.bounds().size().y * likelyUnit(model) >= lowestCeiling;
    const bool isIndoors = isRoom && survey.isRoofed();
    if (!model.camera && isIndoors) {
        std::tie(scene.camera.position, scene.camera.target) = survey.bestView();
        scene.camera.fov = 60;
    } else if (!model.camera) {
        scene.camera =
            framed({.position = isRoom ? dvec3(0.25, 1.3, 1) : dvec3(0.35, 0.25, 1)}, survey.bounds(), aspect);
    }
    if (scene.lights.empty()) {
        scene.lights = isIndoors ? indoorRig(survey)
                       : isRoom || suffixOf(model.object.model.path).startsWith("ifc")
                           ? overheadRig()
                           : starterRig(Rig::ThreePoint, survey.bounds(), scene.camera);
        for (Light& light : scene.lights)
            if (!isRoom && !isDaylight(light))
                lockOn(light, survey.bounds().centre(), scene.objects.front().name);
        scene.camera.exposure = isIndoors ? rigExposure - 0.75 : rigExposure;
    } else {
        // Metering would follow a glowing bulb and leave the rest of its lamp black.
        const auto glows = [](const Part& part) { return part.material->emissive != dvec3(0); };
        if (std::ranges::any_of(partsOf(model.object), glows))
            scene.camera.exposure = exposureFor(scene.lights, survey.bounds());
    }
    for (NamedCamera& camera : scene.cameras)
        if (scene.camera.exposure && !camera.shutter)
            camera.shutter = shutterFor(camera, *scene.camera.exposure);
    return scene;
}

LoadedScene openScene(const QString& path, const Progress& progress)
{
    if (!modelSuffixes().contains(suffixOf(path)))
        return readProject(path, progress);
    const ImportedModel model = importModel(path, progress);
    Scene scene = sceneAround(model);
    if (const std::optional<QString> problem = problemWith(scene))
        throw Error(QString("%1 is too large or too far from the origin: %2").arg(path, *problem));
    return {std::move(scene), model.warnings};
}

} // namespace lampwright
