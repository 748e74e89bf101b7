#include "render/design/finding/drawn_rooms.h"
#include "render/formats/dxf/read.h"
#include "render/formats/dxf/unit.h"
#include "tests/fuzz/support.h"

void lampwright::test::tryInput(const QByteArray& bytes)
{
    Underlay underlay;
    underlay.file.drawing = std::make_shared<const Drawing>(dxf::read(bytes));
    const Drawing& drawing = *underlay.file.drawing;
    require(std::isfinite(distance(drawing.low, drawing.high)), "it has an extent");
    for (const Drawing::Stroke& stroke : drawing.strokes)
        require(stroke.points.size() > 1 && std::isfinite(stroke.radius), "strokes lie somewhere");
    if (dxf::hasPlausibleUnit(drawing))
        underlay.scale = drawing.statedUnit;
    for (const finding::DrawnRoom& drawn : finding::roomsDrawnOn(underlay, {}))
        require(!shapeProblemOf(drawn.room) && drawn.room.thickness >= 0, "rooms are valid");
}
