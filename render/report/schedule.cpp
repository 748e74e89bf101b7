#include "render/report/schedule.h"

#include "render/lights/traits.h"
#include "render/report/numbers.h"
#include "render/scene/bearing.h"
#include "render/scene/color.h"
#include "render/scene/lamp_color.h"
#include "render/scene/playback.h"
#include "render/scene/sky.h"
#include "render/scene/words.h"
#include "render/trace/reading_text.h"

namespace lampwright {
namespace {

/// In degrees: tilt up from straight down, and pan clockwise from -Z as seen from above.
struct TiltAndPan {
    double tilt;
    std::optional<double> pan; ///< None straight up or down.
};

std::optional<TiltAndPan> tiltAndPanOf(const Light& light)
{
    if (!traitsOf(light).hasAim)
        return {};
    const dvec3 direction = normalize(directionOf(light));
    const auto [azimuth, elevation] = bearingOf(direction);
    return TiltAndPan{90 + elevation,
                      std::hypot(direction.x, direction.z) > 1e-9 ? std::optional(azimuth) : std::nullopt};
}

/// The figure by which this type of light is set, with its unit.
std::pair<std::optional<double>, QString> outputOf(const Light& light)
{
    if (isImageSky(light))
        return {light.luminance, "cd/m²"};
    if (isSky(light))
        return {daylightOf(light).levelLux(), "lx"};
    if (!traitsOf(light).hasPosition)
        return {light.illuminance, "lx"};
    if (!traitsOf(light).hasSize)
        return {light.intensity, "cd"};
    return {knownLumensOf(light), "lm"};
}

QString colorText(const Light& light)
{
    QStringList parts;
    if (const std::optional<double> temperature = listedTemperatureOf(light))
        parts << QString::number(*temperature, 'f', 0) + " K";
    if (light.color != dvec3(1))
        parts << screenColorOf(light.color).name().toUpper();
    return parts.isEmpty() ? "White" : parts.join(", ");
}

Table::Row scheduleRow(const Light& light, size_t number, const Scene& scene, const Inventory& inventory)
{
    const QString none = "–";
    const bool isSun = !traitsOf(light).hasPosition;
    const std::optional<TiltAndPan> aim = tiltAndPanOf(light);
    const auto [output, unit] = outputOf(light);
    const std::optional<double> watts = wattsOf(light);
    const std::optional<double> lumens = knownLumensOf(light);
    const std::optional<double> cri = criOf(light);
    Table::Row row{{QString::number(number), ink::muted}, light.name, light.group};
    if (const auto entry = inventory.entries.find(light.id); entry != inventory.entries.end()) {
        const Room* room = findById(scene.rooms, entry->second.room);
        const LuminaireType* type = inventory.hasPartsList ? inventory.typeOf(light.id) : nullptr;
        row.insert(row.end(),
                   {room ? room->name : "", type ? type->key : "", descriptionOf(light), entry->second.curve});
    } else {
        row.insert(row.end(), {{}, {}, descriptionOf(light) + " (not installed)", {}});
    }
    for (int axis = 0; axis < 3; ++axis)
        row.emplace_back(isSun ? none : fixedFigure(light.position[axis], 2));
    row.emplace_back(aim ? fixedFigure(aim->tilt, 0) + "°" : none);
    row.emplace_back(aim && aim->pan ? QString::number(qRound(*aim->pan) % 360) + "°" : none);
    row.emplace_back(colorText(light), QColor(), paperColorOf(light));
    row.emplace_back(cri ? fixedFigure(*cri, 0) : "");
    row.emplace_back(output ? quantity(*output, unit) : "No file");
    row.emplace_back(light.enabled ? quantity(100 * light.dimmer, "%") : "Off");
    row.emplace_back(lumens ? shortFigure(*lumens) : none);
    row.emplace_back(watts && !isSun ? shortFigure(*watts) : none);
    for (Table::Cell& cell : row)
        if (!light.enabled)
            cell.color = ink::muted;
    return row;
}

} // namespace

std::optional<double> knownLumensOf(const Light& light)
{
    const LightTraits traits = traitsOf(light);
    if (!traits.hasPosition || (traits.hasProfile && !light.flux && !light.profile.photometry))
        return {};
    return lumensOf(light);
}

QString Totals::lumensText(double sum) const
{
    return (withoutLumens > 0 ? "at least " : "") + quantity(sum, "lm");
}

QString Totals::wattsText(double sum) const
{
    return withWatts == 0 ? "–" : (withoutWatts > 0 ? "at least " : "") + quantity(sum, "W");
}

Totals totalsOf(const std::vector<Light>& lights)
{
    Totals totals;
    for (const Light& light : lights) {
        if (!traitsOf(light).hasPosition)
            continue;
        const double level = light.enabled ? light.dimmer : 0;
        const double lumens = lumensOf(light);
        const std::optional<double> watts = wattsOf(light);
        totals.lumens += lumens;
        totals.lumensAsSet += lumens * level * luminance(tintOf(light));
        totals.watts += watts.value_or(0);
        totals.wattsAsSet += watts.value_or(0) * level;
        totals.withoutLumens += !knownLumensOf(light);
        ++(watts ? totals.withWatts : totals.withoutWatts);
    }
    return totals;
}

QColor paperColorOf(const Light& light)
{
    const dvec3 tint = tintOf(light);
    return screenColorOf(tint / std::max(largestOf(tint), 1e-9));
}

Table scheduleOf(const Scene& scene, const Inventory& inventory)
{
    constexpr Qt::Alignment left = Qt::AlignLeft;
    Table table{{{"No."},
                 {"Name", left},
                 {"Group", left},
                 {"Room", left},
                 {"Key", left},
                 {"Type", left},
                 {"Curve", left},
                 {"X m"},
                 {"Y m"},
                 {"Z m"},
                 {"Tilt"},
                 {"Pan"},
                 {"Colour", left},
                 {"CRI"},
                 {"Output"},
                 {"Dimmer"},
                 {"Flux lm"},
                 {"Power W"}}};
    for (const Light& light : scene.lights)
        table.rows.push_back(scheduleRow(light, table.rows.size() + 1, scene, inventory));

    const Totals totals = totalsOf(inventory.lights);
    const auto addTotal = [&](const QString& label, double lumens, double watts) {
        Table::Row& row = table.totals.emplace_back(table.columns.size());
        row[1] = label;
        row[row.size() - 2] = shortFigure(lumens);
        row.back() = totals.withWatts > 0 ? shortFigure(watts) : "–";
    };
    addTotal("Total at full", totals.lumens, totals.watts);
    addTotal("Total as set", totals.lumensAsSet, totals.wattsAsSet);
    table.notes = {{"Position", "Y is up; X and Z are marked on the plot's frame."},
                   {"Aim", "Tilt is measured from straight down, and pan clockwise from the top of the plot."},
                   {"Totals",
                    "Output, flux and power are listed at full. The total as set counts switches, dimmers and "
                    "colour filters, and takes power to follow the dimmer."}};
    if (totals.withWatts > 0 && totals.withoutWatts > 0)
        table.notes.back().text += QString(" No power is stated for %1 of the lights, so the totals leave theirs out.")
                                       .arg(totals.withoutWatts);
    if (totals.withoutLumens > 0)
        table.notes.back().text +=
            QString(" The flux of %1 of the lights is unknown without their files, and left out.")
                .arg(totals.withoutLumens);
    if (inventory.lights.size() < scene.lights.size())
        table.notes.push_back({"Not installed", "Such a light is off in every look. No total or plan has it."});
    if (inventory.curves.leftOut > 0)
        table.notes.push_back(
            {"Curves",
             QString(
                 "There are too many different beams to draw them all, so %1 of the lights have no polar curve here.")
                 .arg(inventory.curves.leftOut)});
    return table;
}

QString scheduleAsCsv(const std::vector<Light>& lights)
{
    const auto number = [](std::optional<double> value) {
        return value ? QString::number(*value + 0.0, 'g', 9) : QString();
    };
    QString csv = "number,name,group,type,detail,x,y,z,aim_x,aim_y,aim_z,tilt,pan,output,output_unit,flux_lm,enabled,"
                  "dimmer,temperature_k,red,green,blue,watts,cri\n";
    for (size_t i = 0; i < lights.size(); ++i) {
        const Light& light = lights[i];
        const bool isSun = !traitsOf(light).hasPosition;
        const std::optional<TiltAndPan> aim = tiltAndPanOf(light);
        const auto [output, unit] = outputOf(light);
        QStringList cells{QString::number(i + 1), csvText(light.name), csvText(light.group), typeName(light),
                          csvText(detailOf(light))};
        const auto addVector = [&](const dvec3& vector, bool applies) {
            for (int axis = 0; axis < 3; ++axis)
                cells << (applies ? number(vector[axis]) : "");
        };
        addVector(light.position, !isSun);
        addVector(normalize(directionOf(light)), aim.has_value());
        cells << (aim ? number(aim->tilt) : "") << (aim ? number(aim->pan) : "") << number(output)
              << (output ? unit : "") << number(knownLumensOf(light)) << (light.enabled ? "true" : "false")
              << number(light.dimmer) << number(listedTemperatureOf(light));
        addVector(light.color, true);
        cells << number(wattsOf(light)) << number(criOf(light));
        csv += cells.join(',') + '\n';
    }
    return csv;
}

Table cueListOf(const Scene& scene)
{
    Table table{{{"No."}, {"Name", Qt::AlignLeft}, {"Starts at"}, {"Fade"}, {"Lights that change", Qt::AlignLeft}}};
    std::unordered_map<Id, size_t> places = placesOf(scene.lights);
    for (const Cue* cue : cuesInOrder(scene)) {
        std::map<size_t, QString> ordered;
        for (const auto& [id, change] : cue->lights.asKeyValueRange())
            if (places.contains(id))
                ordered[places[id]] = scene.lights[places[id]].name;
        QStringList names;
        for (const auto& [place, name] : ordered)
            names << name;
        table.rows.push_back({{QString::number(table.rows.size() + 1), ink::muted},
                              cue->name,
                              quantity(cue->time, "s"),
                              quantity(cue->fade, "s"),
                              joinedNames(names)});
    }
    return table;
}

} // namespace lampwright
