#include "render/design/aiming.h"
#include "render/design/cities.h"
#include "render/design/light_changes.h"
#include "render/lights/modifiers.h"
#include "render/scene/flash.h"
#include "render/scene/lamp_color.h"
#include "render/scene/sky.h"
#include "ui/widgets/panel_rules.h"

namespace lampwright {
namespace {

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

} // namespace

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

} // namespace lampwright
