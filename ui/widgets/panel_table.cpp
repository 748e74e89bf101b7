#include "ui/widgets/panel_table.h"

#include "render/design/aiming.h"
#include "render/design/cities.h"
#include "render/design/light_changes.h"
#include "render/design/sensors.h"
#include "render/lights/modifiers.h"
#include "render/lights/traits.h"
#include "render/scene/bearing.h"
#include "render/scene/flash.h"
#include "render/scene/lamp_color.h"
#include "render/scene/property_row.h"
#include "render/scene/rigs.h"
#include "render/scene/rounding.h"
#include "render/scene/shots.h"
#include "render/scene/sky.h"
#include "ui/widgets/aim_rows.h"

namespace lampwright {
namespace {

Value startingValue(const PropertyInfo& info)
{
    const double one = std::clamp(1.0, info.range.min, info.range.max);
    switch (info.kind) {
    case PropertyKind::Switch:
        return false;
    case PropertyKind::Number:
        return one;
    case PropertyKind::Pair:
    case PropertyKind::Counts:
        return dvec2(one);
    case PropertyKind::Vector:
    case PropertyKind::Direction:
    case PropertyKind::Color:
        return dvec3(one);
    default:
        return {};
    }
}

template <typename Owner>
class PanelTable {
public:
    using Getter = std::function<Value(const Owner&)>;

    PanelTable() { std::ranges::transform(propertiesOf<Owner>(), std::back_inserter(rows), &PanelTable::rowFor); }

    PanelRow<Owner>& operator[](const QString& key) { return *find(key); }

    void startGroup(const QString& heading, const QStringList& keys)
    {
        for (PanelRow<Owner>& row : rows)
            if (keys.contains(row.key))
                row.heading = heading;
    }

    void whenAbsent(const QString& key, const QString& text, const Value& start)
    {
        find(key)->absentText = text;
        find(key)->fallback = [start](const Owner&) { return start; };
    }

    /// For an optional value whose default is as good as a stated one, and so needs no checkbox.
    void alwaysShow(const QString& key, const Getter& inEffect)
    {
        for (PanelRow<Owner>& row : rows) {
            if (row.key == key) {
                row.optional = false;
                row.get = inEffect;
            }
        }
    }

    void insertAfter(const QString& key, const Property<Owner>& property)
    {
        rows.insert(find(key) + 1, rowFor(property));
    }

    void hideWhen(const QStringList& keys, const std::function<bool(const Owner&)>& isHidden)
    {
        for (PanelRow<Owner>& row : rows)
            if (keys.contains(row.key))
                row.appliesTo = [applies = row.appliesTo, isHidden](const Owner& owner) {
                    return applies(owner) && !isHidden(owner);
                };
    }

    std::vector<PanelRow<Owner>> rows;

private:
    static PanelRow<Owner> rowFor(const Property<Owner>& property)
    {
        return {property, {}, {}, [start = startingValue(property)](const Owner&) { return start; }};
    }

    auto find(const QString& key) { return std::ranges::find(rows, key, &PropertyInfo::key); }
};

bool showsItsRoll(const Light& light)
{
    return traitsOf(light).hasSize || light.gobo.isSet() || light.doors;
}

bool showsItsRoll(const Meter& meter)
{
    return meter.size.has_value();
}

/// Adds azimuth and elevation, of `direction` times `sign`, and puts roll in the place of `across`.
template <typename Owner>
void addBearingRows(PanelTable<Owner>& table, double sign, const QString& subject)
{
    const auto bearingOfOwner = [sign](const Owner& owner) {
        return bearingOf(sign * owner.direction, aimOf(owner.direction, owner.across).across);
    };
    const auto row = [&](double Bearing::* angle, const PropertyInfo& info) -> Property<Owner> {
        const auto set = [=](Owner& owner, const Value& value) {
            const Bearing from = bearingOfOwner(owner);
            Bearing to = from;
            to.*angle = std::get<double>(value);
            // Straight up or down, `across` is all that remembers the azimuth.
            if (findProperty(owner, "across") && (owner.across || showsItsRoll(owner) || std::abs(to.elevation) == 90))
                owner.across = turnBetween(from, to) * aimOf(owner.direction, owner.across).across;
            owner.direction = sign * length(owner.direction) * vectorOf(to) + 0.0;
        };
        return {info, [=](const Owner& owner) { return roundedToStep(bearingOfOwner(owner).*angle, 1e-9); }, set,
                table["direction"].appliesTo};
    };
    using enum PropertyKind;
    table.insertAfter(
        "direction",
        row(&Bearing::azimuth,
            {"azimuth", "Azimuth", Number, "°", {}, subject + ", clockwise from −Z as seen from above: +X is 90°."}));
    table.insertAfter(
        "azimuth",
        row(&Bearing::elevation, {"elevation", "Elevation", Number, "°", {-90, 90}, subject + ": 90° is overhead."}));
    table.insertAfter("across", rollRow<Owner>(table["across"].appliesTo));
    std::erase_if(table.rows, [](const PanelRow<Owner>& one) { return one.key == "across"; });
}

template <typename Owner>
void addSubjectRows(PanelTable<Owner>& table)
{
    QString last = "follows";
    for (const Property<Owner>& row : standRows<Owner>())
        table.insertAfter(std::exchange(last, row.key), row);
    table.hideWhen({"direction", "azimuth", "elevation", "rotation"}, hasSubject<Owner>);
    table.hideWhen({"follows", "catches"}, std::not_fn(hasSubject<Owner>));
    table["subject"].absentText = "No";
    table.startGroup("Subject", {"subject"});
}

/// Remembers its last answer: a soft edge is slow to integrate, and lights that are selected together are often alike.
double spotSolidAngle(const Light& light)
{
    static std::optional<std::tuple<bool, double, double, double>> lastBeam;
    static double answer = 0;
    const std::tuple beam(traitsOf(light).hasCone, light.cone, light.softness, light.exponent);
    if (std::exchange(lastBeam, beam) != beam)
        answer = lumensPerCandela(light);
    return answer;
}

void addOutputRows(PanelTable<Light>& table)
{
    using enum PropertyKind;
    table.alwaysShow("flux", lumensOf);
    const Property<Light> spotFlux{
        {"flux", "Flux", Number, "lm", amountRange, "All the light that it gives. A wider cone makes it rise."},
        [](const Light& light) { return light.intensity * spotSolidAngle(light); },
        [](Light& light, const Value& value) { light.intensity = std::get<double>(value) / spotSolidAngle(light); },
        table["intensity"].appliesTo};
    const Property<Light> areaIntensity{
        {"intensity", "Intensity", Number, "cd", amountRange, "On the light's axis, from afar."},
        [](const Light& light) {
            return lumensPerCandela(light) > 0 ? Value(lumensOf(light) / lumensPerCandela(light)) : Value();
        },
        [](Light& light, const Value& value) {
            if (lumensPerCandela(light) > 0)
                light.flux = std::get<double>(value) * lumensPerCandela(light);
        },
        [](const Light& light) { return traitsOf(light).isResizable(); }};
    table.insertAfter("flux", areaIntensity);
    table.insertAfter("intensity", spotFlux);
}

void addStudioRules(PanelTable<Light>& table)
{
    // Switching between flash and steady light leaves the picture as it is.
    table["flash"].absentText = "Steady";
    table["flash"].fallback = [](const Light& light) {
        return std::min(roundedToDigits(lumensOf(light) / flashLumensPerWattSecond, 3), 1e6);
    };
    table["flash"].set = [set = table["flash"].set](Light& light, const Value& value) {
        if (light.flash && std::holds_alternative<std::monostate>(value)) {
            if (traitsOf(light).hasSize)
                light.flux = lumensOf(light);
            else
                light.intensity = std::min(candelaOf(light), amountRange.max);
        }
        set(light, value);
    };
    table.hideWhen({"intensity", "flux"}, [](const Light& light) { return flashOf(light).has_value(); });
    table.whenAbsent("grid", "None", 40.0);
    table["doors"].set = [](Light& light, const Value& value) { setBarnDoors(light, std::get<bool>(value)); };
    table["only"].fallback = [](const Light& light) {
        return light.follows.isEmpty() ? QStringList() : QStringList(light.follows);
    };
    table.startGroup("Objects", {"only"});
}

void addDaylightRules(PanelTable<Light>& table)
{
    table["byPlace"].set = [](Light& sun, const Value& value) {
        // A sun that is let go of stays where it stood.
        if (!isBelowHorizon(sun))
            sun.direction = directionOf(sun);
        sun.byPlace = std::get<bool>(value);
    };
    table["weather"].set = [](Light& sky, const Value& value) {
        const auto& weather = std::get<FileLink>(value);
        if (sky.weather.isMissing() || sky.weather.path == weather.path) {
            sky.weather = weather; // Found, or read again.
        } else {
            setWeather(sky, weather);
            sky.model = weather.isSet() ? SkyModel::Perez : sky.model;
        }
    };
    PanelRow<Light>& kind = table["cie"];
    kind.kind = PropertyKind::Choice;
    for (int type = 1; type <= cieSkyCount; ++type)
        kind.choices << QString("%1  %2").arg(type).arg(cieSky(type).name);
    kind.get = [names = kind.choices](const Light& sky) { return names[static_cast<int>(sky.cie) - 1]; };
    kind.set = [names = kind.choices](Light& sky, const Value& name) {
        sky.cie = static_cast<double>(names.indexOf(std::get<QString>(name)) + 1);
    };
    for (PanelRow<Light>& row : table.rows) {
        if (row.optional && (row.key == "illuminance" || row.key == "sunlight")) {
            row.absentText = "Automatic";
            row.fallback = [lux = row.key == "sunlight" ? &Daylight::sunlight : &Daylight::illuminance](
                               const Light& sky) { return std::round(daylightOf(sky).*lux); };
        }
    }
    table["date"].set = [](Light& sun, const Value& value) { changeDate(sun, std::get<QString>(value)); };
}

void tailor(PanelTable<Light>& table)
{
    table["type"].set = [set = table["type"].set](Light& light, const Value& value) {
        const Light before = light;
        set(light, value);
        carryOutputOver(before, light);
    };
    table["shape"].set = [set = table["shape"].set](Light& light, const Value& value) {
        Light chosen;
        set(chosen, value);
        changeShape(light, chosen.shape);
    };
    addBearingRows(table, -1, "Where the light comes from");
    addOutputRows(table);
    addDaylightRules(table);
    addSubjectRows(table);
    addStudioRules(table);
    table["gobo"].set = [](Light& spot, const Value& value) { setGobo(spot, std::get<FileLink>(value)); };
    table["profile"].set = [](Light& light, const Value& value) {
        const auto& profile = std::get<FileLink>(value);
        const FileLink& old = light.profile;
        if (old.isMissing() || (old.path == profile.path && old.variant == profile.variant))
            light.profile = profile; // Found, or read again.
        else
            changeProfile(light, profile);
    };
    table["cone"].label = "Cone (half)";
    table.insertAfter("cone",
                      {{"fullCone", "Cone (full)", PropertyKind::Number, "°", {0, 180, true}, "From edge to edge."},
                       [](const Light& light) { return 2 * light.cone; },
                       [](Light& light, const Value& value) { light.cone = std::get<double>(value) / 2; },
                       table["cone"].appliesTo});
    table.alwaysShow("size", [](const Light& light) { return sizeOf(light); });
    table.alwaysShow("locked", isLocked);
    table["temperature"].absentText = "None";
    table["temperature"].fallback = [](const Light& light) { return listedTemperatureOf(light).value_or(5600); };
    table["cri"].absentText = "Not stated";
    table["cri"].fallback = [](const Light& light) { return criOf(light).value_or(80); };
    table.whenAbsent("range", "Unlimited", 10.0);
    table["watts"].absentText = "Not stated";
    table["watts"].fallback = [](const Light& light) { return wattsOf(light).value_or(10); };
    table.startGroup("Placement", {"position", "byPlace", "north", "direction"});
    table.startGroup("Output", {"illuminance", "luminance", "intensity", "flux", "flash"});
    table.startGroup("Beam", {"cone", "size", "range"});
    table.startGroup("Shadows", {"shadows"});
    table.startGroup("Energy", {"watts", "locked"});
}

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
    table.alwaysShow("workPlane", workPlaneOf);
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
