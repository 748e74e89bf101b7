#pragma once

#include "render/scene/file_link.h"
#include "render/scene/geometry.h"
#include "render/scene/item.h"

namespace lampwright {

enum class LightType { Sun, Point, Spot, Area, Luminaire, Sky };
enum class SkyModel { Cie, Perez, Image };
enum class AreaShape { Rectangle, Disc, Tube };
/// How an area light's luminance varies over its face, before any image.
enum class FacePattern { Even, Octagon, Hotspot, Ring, Gradient };
/// What a light in a room is fixed to, and so moves with.
enum class Fixing { Free, Recessed, Surface, Pendant, Wall };

/// A light as the user states it. The property table says which fields each type uses, with their units and ranges.
struct Light : Item {
    LightType type = LightType::Point;
    bool enabled = true;
    double dimmer = 1;
    dvec3 color{1};
    std::optional<double> temperature;
    std::optional<double> cri;
    bool shadows = true;
    bool visible = false; ///< Whether the camera sees its body.
    QString group;
    std::optional<double> watts; ///< See wattsOf().
    std::optional<bool> locked;  ///< See isLocked().

    dvec3 position{0};
    Fixing mount = Fixing::Free;
    dvec3 direction{0, -1, 0}; ///< See directionOf().
    std::optional<dvec3> across;

    double illuminance = 1000;
    double diameter = 0.53;
    bool byPlace = false; ///< See isPlacedSun().
    double latitude = 51.48;
    double longitude = 0;
    QString date = QStringLiteral("2025-06-21");
    double hour = 12;
    double utcOffset = 0;
    double north = 0;

    SkyModel model = SkyModel::Cie;
    double cie = 16;
    std::optional<double> skyIlluminance; ///< See daylightOf(), for this and the next.
    std::optional<double> sunlight;
    double ground = 0.2;
    FileLink weather;
    FileLink surroundings;
    double luminance = 1000;
    bool isBackground = true; ///< Whether the camera sees a sky.

    double intensity = 100;
    double radius = 0;
    std::optional<double> range;
    double cone = 45;
    double exponent = 0;
    double softness = 0;
    FileLink gobo;

    AreaShape shape = AreaShape::Rectangle;
    std::optional<dvec2> size;  ///< See sizeOf().
    std::optional<double> flux; ///< See lumensOf().
    double spread = 90;
    FileLink profile;

    std::optional<dvec3> subject; ///< See subject.h, for this and the next.
    QString follows;
    std::optional<double> flash; ///< Watt-seconds; see flash.h.
    QString gel;                 ///< Empty for none; see gels.h.
    std::optional<double> grid;  ///< Its full beam angle.
    bool doors = false;
    dvec2 doorsAcross{20}; ///< Left and right, as seen from behind.
    dvec2 doorsUp{20};     ///< Top and bottom.
    FacePattern face = FacePattern::Even;
    FileLink image;
    std::optional<QStringList> only;
    std::optional<QList<Id>> litObjects; ///< Never saved, and set only by pictureLights().

    bool operator==(const Light&) const = default;
};

inline bool isSky(const Light& light)
{
    return light.type == LightType::Sky;
}

inline bool isImageSky(const Light& light)
{
    return isSky(light) && light.model == SkyModel::Image;
}

/// Whether it is a sun or a sky, and no lamp.
inline bool isDaylight(const Light& light)
{
    return light.type == LightType::Sun || isSky(light);
}

/// Whether place and time aim it, or its sun, instead of `direction`.
inline bool isPlacedSun(const Light& light)
{
    return isDaylight(light) && light.byPlace && !isImageSky(light);
}

inline bool isTube(const Light& light)
{
    return light.type == LightType::Area && light.shape == AreaShape::Tube;
}

/// Whether a grid and barn doors fit it.
inline bool takesBaffles(const Light& light)
{
    return light.type == LightType::Spot || (light.type == LightType::Area && !isTube(light));
}

/// Whether it can be a flash, and take a softbox or another modifier.
inline bool isStudioHead(const Light& light)
{
    return light.type == LightType::Point || light.type == LightType::Spot || light.type == LightType::Area;
}

/// The way its light travels: `direction`, or what follows from a sun's place and time, or from a sky's image.
dvec3 directionOf(const Light& light);

/// Whether it is a sun whose place and time put it below the horizon, where it gives no light.
bool isBelowHorizon(const Light& light);

/// The face of an area light (1 × 1 m by default), a tube's length and diameter, or the opening of a luminaire (its
/// file's by default).
dvec2 sizeOf(const Light& light);

/// Its colour filter and gel times the colour of its temperature.
dvec3 tintOf(const Light& light);

/// The solid angle that a point, spot or distant area light fills, weighted by its falloff: its lumens for each candela
/// on the axis, or square to a tube. 0 for a parallel beam.
double lumensPerCandela(const Light& light);

/// The flux before dimmer, colour filter, gel, grid and barn doors; 0 for daylight, which has none.
double lumensOf(const Light& light);

/// The same for a point's or a spot's candela on its axis.
double candelaOf(const Light& light);

/// The power drawn at full output: as stated, or a luminaire's file's, scaled with its flux.
std::optional<double> wattsOf(const Light& light);

/// Whether the solver must leave the dimmer alone. Only daylight is locked by default.
inline bool isLocked(const Light& light)
{
    return light.locked.value_or(isDaylight(light));
}

} // namespace lampwright
