#include "render/scene/limits.h"
#include "render/scene/property_row.h"
#include "render/scene/room.h"
#include "render/scene/room_uses.h"

namespace lampwright {

template <>
const std::vector<Property<Room>>& propertiesOf()
{
    using enum PropertyKind;
    const auto row = [](auto member, const PropertyInfo& info, bool (*appliesTo)(const Room&) = nullptr) {
        return propertyRow<Room>(member, info, appliesTo);
    };
    const auto useRow = [] {
        QStringList keys{"none"};
        for (const RoomUse& use : roomUses())
            keys << use.key;
        return Property<Room>{{"use", "Use", Choice, "", {}, "Fills in the targets and the work plane.", keys},
                              [](const Room& room) { return room.use.isEmpty() ? QString("none") : room.use; },
                              [](Room& room, const Value& value) {
                                  room.use = useNamed(std::get<QString>(value)) ? std::get<QString>(value) : QString();
                              }};
    };
    static const std::vector<Property<Room>> table = {
        row(&Room::name, {"name", "Name", Text, "", {}, "Shown on the plan and in the report."}),
        useRow(),
        row(&Room::floor, {"floor", "Floor level", Number, "m", {}, "The height of its floor."}),
        row(&Room::height, {"height", "Height", Number, "m", {0.1, 1000}, "From its floor to its ceiling."}),
        row(&Room::surfaces,
            {"surfaces", "Own walls", Switch, "", {}, "Off for a room that lies within a model, which has the walls."}),
        row(&Room::thickness, {"thickness", "Wall thickness", Number, "m", {0, 10}, "How deep its openings are."}),
        row(&Room::workPlane, {"workPlane", "Work plane", Number, "m", {0, 1000}, "Its height above the floor."}),
        row(&Room::border,
            {"border", "Border", Number, "m", {0, 1000}, "What the work plane leaves out along the walls."}),
        row(&Room::maintenance, {"maintenance",
                                 "Maintenance",
                                 Number,
                                 "",
                                 {0, 1, true},
                                 "The part of the light that is left after ageing and dirt, here and for its meters."}),
    };
    return table;
}

template <>
const std::vector<Property<Reflectances>>& propertiesOf()
{
    const auto row = [](auto member, const char* key, const char* label) {
        return propertyRow<Reflectances>(
            member, {key, label, PropertyKind::Number, "", fractionRange, "The part of the light that it reflects."});
    };
    static const std::vector<Property<Reflectances>> table = {row(&Reflectances::ceiling, "ceiling", "Ceiling"),
                                                              row(&Reflectances::walls, "walls", "Walls"),
                                                              row(&Reflectances::floor, "floor", "Floor")};
    return table;
}

template <>
const std::vector<Property<RoomTarget>>& propertiesOf()
{
    using enum PropertyKind;
    const auto row = [](auto member, const PropertyInfo& info) { return propertyRow<RoomTarget>(member, info); };
    static const std::vector<Property<RoomTarget>> table = {
        row(&RoomTarget::lux, {"lux", "Mean", Number, "lx", amountRange, "The least mean on the work plane."}),
        row(&RoomTarget::uniformity, {"uniformity", "Uniformity", Number, "", fractionRange, "The least min / mean."}),
        row(&RoomTarget::ugr, {"ugr", "UGR", Number, "", {0, 100}, "The most glare for a seated eye."}),
        row(&RoomTarget::walls, {"walls", "Walls", Number, "lx", amountRange, "The least mean on the walls."}),
        row(&RoomTarget::ceiling, {"ceiling", "Ceiling", Number, "lx", amountRange, "The least mean on the ceiling."}),
        row(&RoomTarget::cylindrical,
            {"cylindrical", "Cylindrical", Number, "lx", amountRange, "The least mean on faces, 1.2 m up."}),
        row(&RoomTarget::wattsPerM2, {"wattsPerM2", "Power", Number, "W/m²", amountRange, "The most for each m²."}),
    };
    return table;
}

template <>
const std::vector<Property<Opening>>& propertiesOf()
{
    using enum PropertyKind;
    const auto row = [](auto member, const PropertyInfo& info, bool (*appliesTo)(const Opening&) = nullptr) {
        return propertyRow<Opening>(member, info, appliesTo);
    };
    const auto isInWall = [](const Opening& opening) { return opening.isInWall(); };
    static const std::vector<Property<Opening>> table = {
        row(&Opening::type, {"type",
                             "Type",
                             Choice,
                             "",
                             {},
                             "A door is shut, and a gap open.",
                             {"window", "door", "gap", "rooflight"}}),
        row(&Opening::wall,
            {"wall",
             "Wall",
             Number,
             "",
             {.min = 0, .max = limits::roomCorners, .whole = true},
             "From that corner to the next."},
            isInWall),
        row(&Opening::start, {"start", "From corner", Number, "m", lengthRange, "Along the wall, to its nearer edge."},
            isInWall),
        row(&Opening::position, {"position", "Centre", Pair, "m", {}, "Its x and z."},
            [](const Opening& opening) { return !opening.isInWall(); }),
        row(&Opening::size, {"size", "Size", Pair, "m", {0.01, 1e9}, "Width and height."}),
        row(&Opening::sill, {"sill", "Sill height", Number, "m", lengthRange, "Above the floor."}, isInWall),
        row(&Opening::transmittance,
            {"transmittance", "Transmittance", Number, "", fractionRange,
             "The part of the light that it passes head-on."},
            [](const Opening& opening) { return opening.isGlazed(); }),
    };
    return table;
}

} // namespace lampwright
