#pragma once

#include "render/scene/item.h"
#include "render/scene/polygon.h"

namespace lampwright {

struct Scene;

enum class OpeningType { Window, Door, Gap, RoofLight };

struct Opening {
    OpeningType type = OpeningType::Window;
    double wall = 0;
    double start = 0;           ///< Along the wall, to the nearer edge.
    dvec2 position{0};          ///< Of a roof light's centre, on the plan.
    std::optional<dvec2> size;  ///< See sizeOf().
    std::optional<double> sill; ///< See sillOf().
    double transmittance = 0.65;
    UnknownKeys unknown;

    bool isInWall() const { return type != OpeningType::RoofLight; }
    bool isGlazed() const { return type == OpeningType::Window || type == OpeningType::RoofLight; }
    bool operator==(const Opening&) const = default;
};

struct Reflectances {
    double ceiling = 0.7;
    double walls = 0.5;
    double floor = 0.2;
    UnknownKeys unknown;

    bool operator==(const Reflectances&) const = default;
};

/// Illuminances are the least maintained means.
struct RoomTarget {
    std::optional<double> lux;
    std::optional<double> uniformity;
    std::optional<double> ugr;
    std::optional<double> walls;
    std::optional<double> ceiling;
    std::optional<double> cylindrical;
    std::optional<double> wattsPerM2;
    UnknownKeys unknown;

    bool operator==(const RoomTarget&) const = default;
};

/// A space with upright walls and a level ceiling, which is measured by itself.
struct Room : Item {
    Polygon outline; ///< The walls' inner faces.
    double floor = 0;
    double height = 2.8;
    bool surfaces = true; ///< Without them it lies within a model, which has the walls.
    double thickness = 0.2;
    Reflectances reflectance;
    std::vector<Opening> openings;
    QString use;                     ///< The key of one of roomUses(), or empty.
    std::optional<double> workPlane; ///< See workPlaneOf().
    std::optional<double> border;    ///< See borderOf().
    double maintenance = 0.8;
    RoomTarget target; ///< See targetOf().

    double ceiling() const { return floor + height; }
    bool operator==(const Room&) const = default;
};

/// Width and height; a roof light's extent along the room's axes.
dvec2 sizeOf(const Opening& opening);
/// Above the floor.
double sillOf(const Opening& opening);
/// Round it, on the room's inner face.
std::array<dvec3, 4> cornersOf(const Opening& opening, const Room& room);

/// Each as stated, or else as the room's use has it.
double workPlaneOf(const Room& room);
double borderOf(const Room& room);
RoomTarget targetOf(const Room& room);

Box boundsOf(const Room& room);
/// Whether the point is in the room, or on or just in its walls, floor or ceiling.
bool holds(const Room& room, const dvec3& point);
/// The one that the point is in, and the smallest of several; or null.
const Room* roomAt(const std::vector<Room>& rooms, const dvec3& point);

/// Rooms whose floors are at about one height.
struct Storey {
    double floor;   ///< The lowest.
    double ceiling; ///< The highest.
    std::vector<Id> rooms;
};

/// From the lowest up.
std::vector<Storey> storeysOf(const std::vector<Room>& rooms);

/// What is wrong with its outline or openings, as the rest of a sentence.
std::optional<QString> shapeProblemOf(const Room& room);

/// Gives each meter in a room that room's maintenance factor.
void shareMaintenance(Scene& scene);

} // namespace lampwright
