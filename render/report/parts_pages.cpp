#include "render/report/parts_pages.h"

#include "render/lights/traits.h"
#include "render/report/numbers.h"
#include "render/report/polar_diagram.h"
#include "render/report/schedule.h"
#include "render/report/ugr_grid.h"
#include "render/scene/lamp_color.h"
#include "render/scene/rounding.h"

namespace lampwright {
namespace {

QString productOf(const Light& light)
{
    return traitsOf(light).hasProfile ? detailOf(light) : descriptionOf(light);
}

QString makerOf(const Light& light)
{
    return traitsOf(light).hasProfile && light.profile.photometry ? light.profile.photometry->maker : QString();
}

/// What a data sheet says of a type. Each is absent where it is not stated.
struct Ratings {
    explicit Ratings(const Light& light)
        : lumens(knownLumensOf(light)), watts(wattsOf(light)), kelvin(listedTemperatureOf(light)), cri(criOf(light))
    {
        if (lumens && watts > 0)
            efficacy = std::round(*lumens / *watts);
    }

    std::optional<double> lumens;
    std::optional<double> watts;
    std::optional<double> efficacy;
    std::optional<double> kelvin;
    std::optional<double> cri;
};

QString ratingFigure(std::optional<double> value, const QString& unit = {})
{
    return value ? quantity(*value, unit).trimmed() : "–";
}

QString fixingText(Fixing fixing)
{
    constexpr std::array words{"", "Recessed", "Surface", "Pendant", "Wall"};
    return words.at(static_cast<size_t>(fixing));
}

Table::Row roomPartsRow(const LuminaireType& type, const std::vector<Light>& lights, const Room& room)
{
    QStringList fixings;
    Box spans; // Height and level.
    for (const Light& light : lights) {
        fixings << fixingText(light.mount);
        spans.include({roundedToStep(light.position.y - room.floor, 0.01), light.enabled ? 100 * light.dimmer : 0, 0});
    }
    fixings.removeDuplicates();
    fixings.removeAll(QString());
    const Ratings ratings(type.first);
    return {{type.key, ink::accent},
            QString::number(lights.size()),
            productOf(type.first),
            ratingFigure(ratings.lumens, "lm"),
            ratingFigure(ratings.watts, "W"),
            ratingFigure(ratings.kelvin, "K"),
            ratingFigure(ratings.cri),
            fixings.join(", "),
            rangeFigure(spans.min.x, spans.max.x, "m"),
            spans.max.y == 0 ? "Off" : rangeFigure(spans.min.y, spans.max.y, "%")};
}

void drawDataSheet(Flow& flow, const LuminaireType& type)
{
    const Light& light = type.first;
    const Photometry photometry = photometryOf(light);
    const Ratings ratings(light);
    flow.heading("Polar curve " + type.curve);
    constexpr double diagramHeight = 84 * mm;
    flow.painter.setFont(TextStyle{6.5}.font());
    drawPolarDiagram(flow.painter, {flow.room.topLeft(), QSizeF(flow.room.width(), diagramHeight)},
                     polarCurvesOf(photometry));
    flow.skip(diagramHeight + 2 * mm);
    flow.paragraph("At full output; peak " + quantity(photometry.peak(), "cd"), noteStyle);
    flow.skip(3 * mm);
    flow.figure("Installed", QString::number(type.count));
    if (const QString maker = makerOf(light); !maker.isEmpty())
        flow.figure("Maker", maker, bodyStyle);
    flow.figure("Flux", ratingFigure(ratings.lumens, "lm"), bodyStyle);
    flow.figure("Power", ratingFigure(ratings.watts, "W"), bodyStyle);
    flow.figure("Efficacy", ratingFigure(ratings.efficacy, "lm/W"), bodyStyle);
    flow.figure("Colour temperature", ratingFigure(ratings.kelvin, "K"), bodyStyle);
    flow.figure("Colour rendering Ra", ratingFigure(ratings.cri), bodyStyle);
    if (traitsOf(light).hasSize && sizeOf(light) != dvec2(0))
        flow.figure("Luminous part", sizeFigure(sizeOf(light)), bodyStyle);
}

void drawLuminairePage(QPainter& painter, const QRectF& body, const LuminaireType& type)
{
    constexpr double dataWidth = 84 * mm;
    Flow data{painter, {body.topLeft(), QSizeF(dataWidth, body.height())}};
    drawDataSheet(data, type);
    Flow glare{painter, body.adjusted(dataWidth + 14 * mm, 0, 0, 0)};
    glare.heading("Glare: UGR by the table method");
    if (type.hasUgrTable)
        drawUgrGrid(glare, type.first);
    else
        glare.paragraph(
            "There is no table for this type. The method takes an array of luminaires that are aimed down "
            "and 2 m apart, and these are aimed another way or are too large. A room's own UGR counts them.",
            noteStyle);
}

} // namespace

Table partsListOf(const Inventory& inventory)
{
    constexpr Qt::Alignment left = Qt::AlignLeft;
    Table table{.columns = {{"Key", left},
                            {"Quantity"},
                            {"Luminaire", left},
                            {"Maker", left},
                            {"Flux"},
                            {"Power"},
                            {"Efficacy"},
                            {"Colour"},
                            {"Ra"},
                            {"Total flux"},
                            {"Total power"}},
                .notes = {{"Figures", "They are at full output, as the project or the maker's file states them. A dash "
                                      "stands where neither does. Ra is the colour rendering index."},
                          {"Quantities", "Lights that are off in every look are not counted."}}};
    size_t count = 0;
    for (const LuminaireType& type : inventory.types) {
        const Ratings ratings(type.first);
        const auto total = [&](std::optional<double> each, const QString& unit) {
            return ratingFigure(each ? std::optional(*each * static_cast<double>(type.count)) : std::nullopt, unit);
        };
        table.rows.push_back({{type.key, ink::accent},
                              QString::number(type.count),
                              productOf(type.first),
                              makerOf(type.first),
                              ratingFigure(ratings.lumens, "lm"),
                              ratingFigure(ratings.watts, "W"),
                              ratingFigure(ratings.efficacy, "lm/W"),
                              ratingFigure(ratings.kelvin, "K"),
                              ratingFigure(ratings.cri),
                              total(ratings.lumens, "lm"),
                              total(ratings.watts, "W")});
        count += type.count;
    }
    const Totals totals = totalsOf(inventory.lights);
    Table::Row& row = table.totals.emplace_back(table.columns.size());
    row[0] = QString("Total");
    row[1] = QString::number(count);
    row[row.size() - 2] = totals.lumensText(totals.lumens);
    row.back() = totals.wattsText(totals.watts);
    if (std::ranges::count(inventory.types, false, &LuminaireType::hasPage) > 0)
        table.notes.push_back(
            {"Pages", "Not every type has a page of its own; the schedule names each light's curve."});
    return table;
}

Table partsListOf(const Inventory& inventory, const Room& room)
{
    constexpr Qt::Alignment left = Qt::AlignLeft;
    Table table{{{"Key", left},
                 {"Qty"},
                 {"Luminaire", left},
                 {"Flux"},
                 {"Power"},
                 {"Colour"},
                 {"Ra"},
                 {"Mount", left},
                 {"Height"},
                 {"Dimmer"}}};
    std::map<const LuminaireType*, std::vector<Light>> byType;
    for (const Light& light : inventory.lightsIn(room.id))
        byType[inventory.typeOf(light.id)].push_back(light);
    for (const auto& [type, lights] : byType)
        table.rows.push_back(roomPartsRow(*type, lights, room));
    return table;
}

Pages luminairePages(const Inventory& inventory)
{
    Pages pages;
    for (const LuminaireType& type : inventory.types)
        if (type.hasPage)
            pages.push_back(
                {"Luminaires", type.key + "  ·  " + isolated(productOf(type.first)),
                 [type](QPainter& painter, const QRectF& body) { drawLuminairePage(painter, body, type); }});
    return pages;
}

std::vector<Curves::Kind> curvesWithoutPages(const Inventory& inventory)
{
    std::vector<Curves::Kind> kinds = inventory.curves.kinds;
    std::erase_if(kinds, [&](const Curves::Kind& kind) {
        return std::ranges::any_of(inventory.types,
                                   [&](const LuminaireType& type) { return type.hasPage && type.curve == kind.code; });
    });
    return kinds;
}

} // namespace lampwright
