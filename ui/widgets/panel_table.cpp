#include "ui/widgets/panel_table.h"

#include "render/design/sensors.h"
#include "render/scene/rigs.h"
#include "render/scene/shots.h"
#include "ui/widgets/panel_rules.h"

namespace lampwright {
namespace {

void tailor(PanelTable<Object>& table)
{
    const auto isModel = [](const Object& object) { return object.model.isSet(); };
    table["model"].appliesTo = isModel;
    table.insertAfter("rotation", rollRow<Object>(hasSubject<Object>));
    addSubjectRows(table);
    table.insertAfter(
        "catches",
        {{"override", "Override", PropertyKind::Switch, "", {}, "Puts one material in place of the model's own."},
         [](const Object& object) { return object.material.has_value(); },
         [](Object& object, const Value& value) {
             object.material = std::get<bool>(value) ? std::optional(Material()) : std::nullopt;
         },
         isModel});
    table.startGroup("Placement", {"position"});
    table.startGroup("Material", {"override"});
}

void tailor(PanelTable<Material>& table)
{
    table.whenAbsent("shininess", "From roughness", 32.0);
    table.startGroup("Material", {"color"});
}

void tailor(PanelTable<Meter>& table)
{
    addBearingRows(table, 1, "The way it faces");
    table.whenAbsent("size", "Point", dvec2(1));
    table.whenAbsent("points", "Auto", dvec2(8));
    table.startGroup("Placement", {"position"});
    table.startGroup("Grid", {"size"});
    table.startGroup("Ratio", {"against"});
}

void tailor(PanelTable<MeterTarget>& table)
{
    table.whenAbsent("lux", "None", 500.0);
    table.whenAbsent("uniformity", "None", 0.6);
    table.whenAbsent("ugr", "None", 19.0);
    table.startGroup("Target", {"lux"});
}

void tailor(PanelTable<Room>& table)
{
    table["thickness"].appliesTo = [](const Room& room) { return room.surfaces; };
    table.alwaysShow("workPlane", [](const Room& room) { return workPlaneOf(room); });
    table.alwaysShow("border", borderOf);
    table.startGroup("Shape", {"floor"});
    table.startGroup("Measuring", {"workPlane"});
}

void tailor(PanelTable<Reflectances>& table)
{
    table.startGroup("Reflectance", {"ceiling"});
}

void tailor(PanelTable<RoomTarget>& table)
{
    for (const auto& [key, start] : {std::pair("lux", 500.0),
                                     {"uniformity", 0.6},
                                     {"ugr", 19},
                                     {"walls", 150},
                                     {"ceiling", 100},
                                     {"cylindrical", 150},
                                     {"wattsPerM2", 8}})
        table.whenAbsent(key, "None", start);
    table.startGroup("Target", {"lux"});
}

void tailor(PanelTable<Opening>& table)
{
    table.alwaysShow("size", [](const Opening& opening) { return sizeOf(opening); });
    table.alwaysShow("sill", sillOf);
}

void tailor(PanelTable<Camera>& table)
{
    table.whenAbsent("cut", "Nothing", dvec3(0, 2, 0));
    table["cutFaces"].appliesTo = [](const Camera& camera) { return camera.cut.has_value(); };
    table["exposure"].absentText = "Metered";
    table.whenAbsent("whiteBalance", "None", 4000.0);
    table.startGroup("Working view", {"position"});
}

void addSensorRows(PanelTable<NamedCamera>& table)
{
    using enum PropertyKind;
    QStringList names;
    for (const SensorFormat& format : sensorFormats)
        names << format.name;
    names << "Custom";
    table.insertAfter(
        "focalLength",
        {{"format", "Format", Choice, "", {}, "Common sensors, and crops of them.", names},
         [names](const NamedCamera& camera) {
             const dvec2 size = turnedSensor(camera.sensor, false);
             return names[std::ranges::find(sensorFormats, size, &SensorFormat::size) - sensorFormats.begin()];
         },
         [](NamedCamera& camera, const Value& name) {
             for (const SensorFormat& format : sensorFormats)
                 if (std::get<QString>(name) == format.name)
                     camera.sensor = turnedSensor(format.size, isPortrait(camera));
         }});
    table.insertAfter(
        "sensor",
        {{"orientation", "Orientation", Choice, "", {}, "Swaps the frame's sides.", {"landscape", "portrait"}},
         [](const NamedCamera& camera) { return QString(isPortrait(camera) ? "portrait" : "landscape"); },
         [](NamedCamera& camera, const Value& way) {
             camera.sensor = turnedSensor(camera.sensor, std::get<QString>(way) == "portrait");
         }});
}

void tailor(PanelTable<NamedCamera>& table)
{
    addSensorRows(table);
    table.insertAfter(
        "iso",
        {{"exposure", "Exposure", PropertyKind::Number, "EV", {-40, 40}, "EV100. Changing it changes the shutter."},
         [](const NamedCamera& camera) { return fieldToValue(exposureOf(camera), {}); },
         [](NamedCamera& camera, const Value& value) {
             camera.shutter = shutterFor(camera, std::get<double>(value));
         }});
    table.whenAbsent("exposure", "Metered", rigExposure);
    table["shutter"].absentText = "Auto";
    table["shutter"].fallback = [](const NamedCamera& camera) { return shutterFor(camera, rigExposure); };
    table["focus"].absentText = "All sharp";
    table["focus"].fallback = [](const NamedCamera& camera) {
        return roundedToDigits(distance(camera.position, camera.target), 4);
    };
    table.whenAbsent("whiteBalance", "None", 5600.0);
    table.startGroup("Placement", {"position"});
    table.startGroup("Frame", {"focalLength"});
    table.startGroup("Settings", {"fNumber"});
}

void tailor(PanelTable<Underlay>& table)
{
    table.startGroup("Placement", {"position"});
}

void tailor(PanelTable<Ambient>& table)
{
    table.startGroup("Ambient", {"color"});
}

void tailor(PanelTable<Haze>& table)
{
    table.whenAbsent("position", "Auto", dvec3(0, 4, 0));
    table.whenAbsent("size", "Auto", dvec3(20, 8, 20));
    table.startGroup("Haze", {"density"});
}

void tailor(PanelTable<Scene>& table)
{
    table["attenuation"].appliesTo = [](const Scene& scene) { return scene.shading == Shading::Classic; };
    table.startGroup("Rendering", {"shading"});
}

} // namespace

template <typename Owner>
const std::vector<PanelRow<Owner>>& panelRowsOf()
{
    static const std::vector<PanelRow<Owner>> rows = [] {
        PanelTable<Owner> table;
        tailor(table);
        return table.rows;
    }();
    return rows;
}

template const std::vector<PanelRow<Light>>& panelRowsOf();
template const std::vector<PanelRow<Object>>& panelRowsOf();
template const std::vector<PanelRow<Material>>& panelRowsOf();
template const std::vector<PanelRow<Meter>>& panelRowsOf();
template const std::vector<PanelRow<MeterTarget>>& panelRowsOf();
template const std::vector<PanelRow<Room>>& panelRowsOf();
template const std::vector<PanelRow<Reflectances>>& panelRowsOf();
template const std::vector<PanelRow<RoomTarget>>& panelRowsOf();
template const std::vector<PanelRow<Opening>>& panelRowsOf();
template const std::vector<PanelRow<Camera>>& panelRowsOf();
template const std::vector<PanelRow<NamedCamera>>& panelRowsOf();
template const std::vector<PanelRow<Underlay>>& panelRowsOf();
template const std::vector<PanelRow<Ambient>>& panelRowsOf();
template const std::vector<PanelRow<Haze>>& panelRowsOf();
template const std::vector<PanelRow<Scene>>& panelRowsOf();

} // namespace lampwright
