#include "render/report/method.h"

#include "render/report/numbers.h"
#include "render/trace/reading_notes.h"

namespace lampwright {
namespace {

using Notes = std::vector<Table::Note>;

Notes checkedNotes()
{
    return {
        {"Work plane",
         "The mean, least and greatest illuminance on a level grid, less a border along the walls. Points "
         "outside the room or inside furniture do not count. Uniformity is the minimum over the mean."},
        {"Task areas", "Each has its own mean and uniformity, and so has a band of 0.5 m round it. The work plane is "
                       "then their background, unless the room states a target of its own."},
        {"Walls and ceiling", "The mean illuminance over the whole area of each."},
        {"Cylindrical", "The vertical illuminance all round, 1.2 m above the floor, as a mean over the room."},
        {"Glare", "A room's UGR is the highest at any point for a seated eye, 1.2 m above the floor, that looks level "
                  "either way along either of the room's axes. It holds for new luminaires, as they are dimmed. The "
                  "limits of EN 12464-1 strictly apply to the table method, whose values are on the luminaires' pages; "
                  "the two can differ either way."},
        {"Power", "That of the luminaires in the room, over its floor area. It is taken to follow the dimmers."}};
}

Notes basisNotes(const Scene& scene, const MeasureOptions& options)
{
    Notes notes = methodNotes(options);
    notes.push_back({"Maintenance", "Every illuminance in a room includes that room's one maintenance factor."});
    notes.push_back({"Targets", "They are the designer's, or else follow from the room's use. Those of the uses are "
                                "after secondary sources on EN 12464-1:2021, and have not been checked against the "
                                "standard itself."});
    notes.push_back({"Verdicts", "A room passes where every figure that has a target meets it. It neither passes nor "
                                 "fails where a figure is short of the precision, or something that it needs is "
                                 "missing."});
    if (const QStringList liberties = meterNotes(scene); !liberties.isEmpty())
        notes.push_back({"Pictures", liberties.join(' ')});
    return notes;
}

Notes limitNotes()
{
    return {{"Not checked", "Colour rendering and colour temperature, which are listed as stated; the uniformity of "
                            "walls, ceiling and cylindrical illuminance; modelling; flicker; reflections in screens; "
                            "glare from daylight; emergency lighting; and legal limits on energy."},
            {"The real room", "It will differ from its model in its surfaces, its furniture and the tolerances of its "
                              "luminaires."},
            {"No certification", noCertificate}};
}

} // namespace

std::vector<Table::Note> methodNotes(const MeasureOptions& options)
{
    const QString light = !options.bounces        ? "direct light and every bounce of it"
                          : *options.bounces == 0 ? "direct light only, with no bounces"
                          : *options.bounces == 1
                              ? "direct light and one bounce of it"
                              : QString("direct light and up to %1 bounces of it").arg(*options.bounces);
    return {
        {"Method",
         QString("Monte Carlo path tracing of %1, with the lights switched and dimmed as in the schedule.").arg(light)},
        {"Precision", QString("Each point is sampled until its standard error is under %1 or %2.")
                          .arg(quantity(options.precision, "%"), quantity(negligibleLux, "lx"))}};
}

Page roomMethodPage(const Scene& scene, const MeasureOptions& options)
{
    const std::array<std::pair<QString, Notes>, 3> columns{
        {{"What was checked", checkedNotes()}, {"How", basisNotes(scene, options)}, {"Limits", limitNotes()}}};
    const auto draw = [columns](QPainter& painter, const QRectF& body) {
        constexpr double gap = 10 * mm;
        QRectF column(body.topLeft(), QSizeF((body.width() - 2 * gap) / 3, body.height()));
        for (const auto& [heading, notes] : columns) {
            Flow flow{painter, column};
            flow.heading(heading);
            for (const auto& [topic, text] : notes) {
                flow.skip(2.5 * mm);
                flow.paragraph(topic, strongStyle);
                flow.paragraph(text);
            }
            column.translate(column.width() + gap, 0);
        }
    };
    return {"Method", {}, draw};
}

} // namespace lampwright
