#include "render/formats/profiles/l3d.h"

namespace lampwright {
namespace {

dvec3 l3dVector(const XmlElement& element)
{
    return {element.number("x"), element.number("y"), element.number("z")};
}

void gatherSeats(const XmlElement& element, Seat seat, std::map<QString, Seat>& seats)
{
    seat.position += seat.turn * l3dVector(element["Position"]);
    seat.turn *= turnOfAngles(l3dVector(element["Rotation"])) * turnOfAngles(l3dVector(element["DefaultRotation"]));
    seat.isAdjustable = seat.isAdjustable || element["XAxis"] || element["YAxis"];
    if (element.name == "LightEmittingObject") {
        const XmlElement& rectangle = element["Rectangle"];
        seat.isRound = !rectangle;
        seat.size = rectangle ? dvec2(rectangle.number("sizeX"), rectangle.number("sizeY"))
                              : dvec2(element["Circle"].number("diameter"));
        seats.try_emplace(element.attribute("partName"), seat);
    }
    for (const XmlElement& child : element.children)
        gatherSeats(child, seat, seats);
}

} // namespace

XmlElement parseL3d(const QByteArray& bytes)
{
    qint64 count = 0;
    return parseXml(bytes, {"Header", "GeometryDefinitions", "LightEmittingSurfaces", "LightEmittingFaceAssignments"},
                    count);
}

std::map<QString, Seat> seatsOf(const XmlElement& structure)
{
    std::map<QString, Seat> seats;
    gatherSeats(structure["Structure"], {}, seats);
    return seats;
}

} // namespace lampwright
