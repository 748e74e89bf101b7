#include "render/report/setup/setup_sheet.h"

#include "render/lights/modifiers.h"
#include "render/report/cover_view.h"
#include "render/report/numbers.h"
#include "render/report/setup/setup_view.h"
#include "render/report/table.h"
#include "render/scene/flash.h"
#include "render/scene/open_gaps.h"
#include "render/scene/rounding.h"
#include "render/scene/shots.h"
#include "render/scene/words.h"

namespace lampwright {
namespace {

constexpr double leastSetupViewHeight = 72 * mm;
constexpr double setupCaptionHeight = 9 * mm;
constexpr double setupNoteHeight = 9 * mm;

QString setupMetres(double metres)
{
    return fixedFigure(metres, 2) + " m";
}

QString sideText(double degrees, const char* above, const char* below, const char* level)
{
    return std::abs(degrees) < 0.5 ? level : fixedFigure(std::abs(degrees), 0) + "° " + (degrees > 0 ? above : below);
}

QString setupPowerOf(const Light& light)
{
    const QString power = flashOf(light) ? quantity(light.dimmer * flashOf(light).value_or(0), "Ws")
                                         : quantity(light.dimmer * lumensOf(light), "lm");
    return light.temperature ? power + ", " + fixedFigure(*light.temperature, 0) + " K" : power;
}

QString setupModifierOf(const SetupEntry& entry)
{
    if (entry.light)
        return (QStringList{modifierNameOf(*entry.light)} + accessoriesOf(*entry.light)).join(", ");
    const Object board = entry.board.value_or(Object());
    const dvec3 centimetres = 100.0 * board.size * board.scale;
    return QString("%1 %2 × %3 cm")
        .arg(board.board == Board::Flag    ? "Flag"
             : board.board == Board::Scrim ? "Scrim"
                                           : "Reflector",
             shortFigure(centimetres.x), shortFigure(centimetres.z));
}

Table setupTableOf(const Setup& setup, bool isIncomplete)
{
    Table table{.columns = {{"No."},
                            {"Name", Qt::AlignLeft},
                            {"Modifier", Qt::AlignLeft},
                            {"On", Qt::AlignLeft},
                            {"Distance"},
                            {"Height"},
                            {"Angle"},
                            {"Tilt"},
                            {"Power"},
                            {"Meter"}}};
    for (int number = 1; const SetupEntry& entry : setup.entries) {
        const QString doubt = entry.isSettled && !isIncomplete ? "" : "≈ ";
        const QString stop = !entry.fNumber         ? QString()
                             : *entry.fNumber < 0.5 ? "under f/0.5"
                                                    : doubt + "f/" + shortFigure(roundedToDigits(*entry.fNumber, 2));
        table.rows.push_back(
            {QString::number(number++), entry.name, setupModifierOf(entry), entry.object,
             setupMetres(entry.stand.distance), setupMetres(entry.position.y - setup.floor),
             std::abs(entry.stand.angle) > 179.5 ? "behind" : sideText(entry.stand.angle, "right", "left", "in front"),
             sideText(entry.stand.elevation, "down", "up", "level"),
             entry.light ? setupPowerOf(*entry.light) : QString(), stop});
    }
    return table;
}

void drawShot(Flow& flow, const QImage& shot, const Setup& setup)
{
    const NamedCamera& camera = setup.camera;
    QStringList details{
        QString("%1 from the subject, %2 high")
            .arg(setupMetres(distance(camera.position, setup.subject)), setupMetres(camera.position.y - setup.floor)),
        QString("sensor %1 × %2 mm").arg(shortFigure(camera.sensor.x), shortFigure(camera.sensor.y))};
    if (camera.focus)
        details << "focus at " + setupMetres(*camera.focus);
    if (camera.whiteBalance)
        details << "white balance " + fixedFigure(*camera.whiteBalance, 0) + " K";
    const QSizeF room = flow.room.size() - QSizeF(0, 16 * mm);
    const QRectF area(flow.room.topLeft(), QSizeF(shot.size()).scaled(room, Qt::KeepAspectRatio));
    flow.painter.drawImage(area, shot);
    flow.skip(area.height() + 1.2 * mm);
    flow.paragraph(settingsText(camera), strongStyle, 1);
    flow.paragraph(details.join("; "), noteStyle, 3);
}

} // namespace

Pages setupPages(const Scene& scene, const ReportOptions& options, QSizeF paper, const Progress& progress)
{
    const NamedCamera* named = coverCameraOf(scene, options);
    Scene shot = scene;
    shot.cameras = {named ? *named : namedCameraOf(scene.camera)};
    const Setup setup = setupOf(scene, shot.cameras.front(), progress.stage(0, 0.3));
    ReportOptions picture = options;
    picture.camera.reset();
    picture.pictureSize = ivec2(options.pictureSize.y);
    picture.pictureSamples *= 2;
    const QImage image = coverViewOf(shot, picture, progress.stage(0.3, 1)).image;

    Table table = setupTableOf(setup, !openGapsOf(scene).empty());
    const auto viewHeightOn = [&](const QSizeF& size) {
        return bodyOf(size).height() - heightOf(table, bodyOf(size).width()) - setupCaptionHeight - setupNoteHeight;
    };
    if (viewHeightOn(paper) < leastSetupViewHeight)
        paper = QSizeF(420, 297) * mm;
    Pages rest;
    if (viewHeightOn(paper) < leastSetupViewHeight)
        rest = pagesOf(std::exchange(table, {}), "Setup", paper, "continued");
    for (Page& page : rest)
        page.paper = paper;

    const QString note =
        QString(
            "Distance, angle and tilt are from what each is on, to the middle of its face; left and right are the "
            "camera's, and 0° is in line with it. Heights are from the floor. Meter is an incident reading there at "
            "ISO %1 and %2, facing that light with the others off, or facing a reflector with all on.")
            .arg(shortFigure(setup.camera.iso), shutterText(setup.shutter));
    const auto draw = [=, height = std::min(viewHeightOn(paper), 0.4 * paper.width())](QPainter& painter,
                                                                                       const QRectF& body) {
        constexpr double gap = 6 * mm;
        const double width = (body.width() - 2 * gap) / 3;
        const auto column = [&](int i) { return QRectF(body.left() + i * (width + gap), body.top(), width, height); };
        Flow left{painter, column(0).adjusted(0, 0, 0, setupCaptionHeight)};
        drawShot(left, image, setup);
        drawSetupView(painter, column(1), scene, setup, SetupSide::Plan);
        drawSetupView(painter, column(2), scene, setup, SetupSide::Side);
        Flow below{painter, body.adjusted(0, height + setupCaptionHeight, 0, 0)};
        drawTable(below, table);
        below.skip(1.5 * mm);
        below.paragraph(note, noteStyle);
    };
    rest.insert(rest.begin(), {"Setup", named ? named->name : options.title, draw, paper});
    return rest;
}

} // namespace lampwright
