#include "render/scene/gels.h"
#include "render/scene/light.h"
#include "render/scene/property_row.h"

namespace lampwright {
namespace {

template <LightType... Types>
bool isOneOf(const Light& light)
{
    return ((light.type == Types) || ...);
}

bool isFormulaSky(const Light& light)
{
    return isSky(light) && !isImageSky(light);
}

bool hasBarnDoors(const Light& light)
{
    return takesBaffles(light) && light.doors;
}

Property<Light> gelRow()
{
    QStringList names{"none"};
    for (const Gel& gel : gels())
        names << gel.name;
    return {{"gel", "Gel", PropertyKind::Choice, "", {}, "A sheet that corrects or colours it, at a loss.", names},
            [](const Light& light) { return light.gel.isEmpty() ? QString("none") : light.gel; },
            [](Light& light, const Value& value) {
                light.gel = gelNamed(std::get<QString>(value)) ? std::get<QString>(value) : QString();
            },
            isOneOf<LightType::Point, LightType::Spot, LightType::Area, LightType::Luminaire>};
}

} // namespace

template <>
const std::vector<Property<Light>>& propertiesOf()
{
    using enum PropertyKind;
    using enum LightType;
    const auto row = [](auto member, const PropertyInfo& info, bool (*appliesTo)(const Light&) = nullptr) {
        return propertyRow<Light>(member, info, appliesTo);
    };
    static const std::vector<Property<Light>> table = {
        row(&Light::name, {"name", "Name", Text, "", {}, "Unique among the lights."}),
        row(&Light::type, {"type",
                           "Type",
                           Choice,
                           "",
                           {},
                           "The kind of light.",
                           {"sun", "point", "spot", "area", "luminaire", "sky"}}),
        row(&Light::enabled, {"enabled", "Enabled", Switch, "", {}, "Switches the light on or off."}),
        row(&Light::group, {"group", "Group", Text, "", {}, "Lights with the same group name belong together."}),
        row(&Light::profile,
            {"profile", "Profile", Profile, "", {}, "An IES, EULUMDAT, GLDF or zip file. A variant follows a #."},
            isOneOf<Luminaire>),
        row(&Light::model,
            {"model",
             "Model",
             Choice,
             "",
             {},
             "A standard sky, one that follows the weather, or a picture.",
             {"cie", "perez", "image"}},
            isSky),
        row(&Light::cie,
            {"cie", "Sky", Number, "", {1, 16, false, true}, "The CIE's type: 12 is clear, and 16 overcast."},
            [](const Light& light) { return isSky(light) && light.model == SkyModel::Cie; }),
        row(&Light::surroundings, {"image", "Image", SkyImage, "", {}, "An equirectangular HDR or EXR picture."},
            isImageSky),
        row(&Light::shape,
            {"shape",
             "Shape",
             Choice,
             "",
             {},
             "A flat face, or a tube that shines all round.",
             {"rectangle", "disc", "tube"}},
            isOneOf<Area>),
        row(&Light::position, {"position", "Position", Vector, "m", {}, "The light's centre."},
            isOneOf<Point, Spot, Area, Luminaire>),
        row(&Light::mount,
            {"mount",
             "Mount",
             Choice,
             "",
             {},
             "In a room, it follows the ceiling or wall that it is fixed to.",
             {"free", "recessed", "surface", "pendant", "wall"}},
            isOneOf<Point, Spot, Area, Luminaire>),
        row(&Light::byPlace,
            {"byPlace", "By place", Switch, "", {}, "Aims the sun as it stands at a place, date and time of day."},
            [](const Light& light) { return isDaylight(light) && !isImageSky(light); }),
        row(&Light::weather,
            {"weather", "Weather", WeatherFile, "", {}, "An EPW file, which gives the lux of each hour."},
            [](const Light& light) { return isSky(light) && isPlacedSun(light); }),
        row(&Light::hour, {"hour", "Time", Number, "h", {0, 24}, "The time of day on the local clock."}, isPlacedSun),
        row(&Light::date, {"date", "Date", Date, "", {}, "The day, as year-month-day."}, isPlacedSun),
        row(&Light::latitude,
            {"latitude", "Latitude", Number, "°", {-90, 90}, "North of the equator; south is below 0."}, isPlacedSun),
        row(&Light::longitude,
            {"longitude", "Longitude", Number, "°", {-180, 180}, "East of Greenwich; west is below 0."}, isPlacedSun),
        row(&Light::utcOffset,
            {"utcOffset", "UTC offset", Number, "h", {-12, 14}, "The local clock less UTC, with any summer time."},
            isPlacedSun),
        row(&Light::north,
            {"north", "North", Number, "°", {-360, 360}, "Where north lies, clockwise from −Z as seen from above."},
            [](const Light& light) { return isPlacedSun(light) || isImageSky(light); }),
        row(&Light::direction, {"direction", "Direction", Direction, "", {}, "The way the light travels."},
            [](const Light& light) { return light.type != Point && !isPlacedSun(light) && !isImageSky(light); }),
        row(&Light::across, {"across", "Across", Direction, "", {}, "The width edge, which turns it about its aim."},
            isOneOf<Spot, Area, Luminaire>),
        row(&Light::subject,
            {"subject", "Locked on", Vector, "m", {}, "The point that it stays aimed at, wherever it is moved."},
            isOneOf<Spot, Area, Luminaire>),
        row(&Light::follows, {"follows", "Follows", Text, "", {}, "The object that the subject moves with."},
            isOneOf<Spot, Area, Luminaire>),
        row(&Light::illuminance,
            {"illuminance", "Illuminance", Number, "lx", amountRange, "On a surface that faces the sun."},
            isOneOf<Sun>),
        row(&Light::skyIlluminance,
            {"illuminance", "Sky light", Number, "lx", amountRange, "On an open level plane, without the sun."},
            isFormulaSky),
        row(&Light::sunlight, {"sunlight", "Sunlight", Number, "lx", amountRange, "On a surface that faces the sun."},
            isFormulaSky),
        row(&Light::ground,
            {"ground", "Ground", Number, "", fractionRange, "The reflectance of all below the horizon."}, isFormulaSky),
        row(&Light::luminance, {"luminance", "Luminance", Number, "cd/m²", amountRange, "Of a pixel of value 1."},
            isImageSky),
        row(&Light::intensity, {"intensity", "Intensity", Number, "cd", amountRange, "On the light's axis."},
            isOneOf<Point, Spot>),
        row(&Light::flux, {"flux", "Flux", Number, "lm", amountRange, "All the light that it gives."},
            isOneOf<Area, Luminaire>),
        row(&Light::flash,
            {"flash", "Flash", Number, "Ws", {0, 1e6}, "Makes it a flash of this energy, in place of its lumens."},
            isStudioHead),
        row(&Light::dimmer, {"dimmer", "Dimmer", Number, "", {0, 1e6}, "Multiplies the output; 1 is full."}),
        row(&Light::color, {"color", "Colour", Color, "", {0, 1e6}, "A filter, so it takes light away."}),
        row(&Light::temperature,
            {"temperature", "Temperature", Number, "K", {1000, 40000}, "Tints the light and leaves its lux alone."}),
        gelRow(),
        row(&Light::cri,
            {"cri",
             "CRI",
             Number,
             "",
             {0, 100},
             "The colour rendering index Ra, for the schedule. It changes no light."},
            isOneOf<Point, Spot, Area, Luminaire>),
        row(&Light::visible,
            {"visible", "Visible", Switch, "", {}, "The camera sees its glowing face and body. It changes no light."},
            [](const Light& light) { return !isSky(light); }),
        row(&Light::isBackground,
            {"visible", "Visible", Switch, "", {}, "The camera sees it as the background. It changes no light."},
            isSky),
        row(&Light::cone, {"cone", "Cone", Number, "°", {0, 90, true}, "The half angle, from the axis to the edge."},
            isOneOf<Spot>),
        row(&Light::softness, {"softness", "Softness", Number, "", fractionRange, "The part of the cone that fades."},
            isOneOf<Spot>),
        row(&Light::exponent,
            {"exponent", "Exponent", Number, "", {0, 1e5}, "Fades the beam by the cosine to this power."},
            isOneOf<Spot>),
        row(&Light::gobo, {"gobo", "Gobo", Image, "", {}, "An image that the spot projects."}, isOneOf<Spot>),
        row(&Light::size, {"size", "Size", Pair, "m", positiveRange, "Width and height; a tube's length and diameter."},
            isOneOf<Area>),
        row(&Light::size, {"size", "Opening", Pair, "m", lengthRange, "The luminous opening, all of which shines."},
            isOneOf<Luminaire>),
        row(&Light::spread,
            {"spread", "Spread", Number, "°", {0, 90}, "The half angle: 90 is a diffuser, 0 a parallel beam."},
            [](const Light& light) { return light.type == Area && !isTube(light); }),
        row(&Light::face,
            {"face",
             "Face",
             Choice,
             "",
             {},
             "How its brightness varies over the face. The flux stays.",
             {"even", "octagon", "hotspot", "ring", "gradient"}},
            isOneOf<Area>),
        row(&Light::image, {"image", "Image", Image, "", {}, "Multiplies the luminance over the face. The flux stays."},
            isOneOf<Area>),
        row(&Light::grid,
            {"grid", "Grid", Number, "°", {5, 90}, "A honeycomb, by the full angle at which it passes half as much."},
            takesBaffles),
        row(&Light::doors, {"doors", "Barn doors", Switch, "", {}, "Four flaps that cut the beam."}, takesBaffles),
        row(&Light::doorsAcross,
            {"doorsAcross", "Left, right", Pair, "°", {0, 90}, "Where they cut, from the axis, as seen from behind."},
            hasBarnDoors),
        row(&Light::doorsUp,
            {"doorsUp", "Top, bottom", Pair, "°", {0, 90}, "Where they cut, from the axis. 90 is open."}, hasBarnDoors),
        row(&Light::range, {"range", "Range", Number, "m", positiveRange, "Fades the light to nothing this far away."},
            isOneOf<Point, Spot>),
        row(&Light::shadows,
            {"shadows", "Shadows", Switch, "", {}, "Whether objects block it in pictures. For meters they always do."}),
        row(&Light::radius,
            {"radius", "Radius", Number, "m", lengthRange, "The bulb's size in shadows and reflections."},
            isOneOf<Point, Spot>),
        row(&Light::diameter,
            {"diameter", "Diameter", Number, "°", {0, 90}, "The disc's size in shadows and reflections."},
            [](const Light& light) { return isDaylight(light) && !isImageSky(light); }),
        row(&Light::only,
            {"only", "Lights only", Names, "", {}, "The objects that it lights in pictures. Meters ignore this."}),
        row(&Light::watts, {"watts", "Power", Number, "W", amountRange, "Drawn at full output."},
            isOneOf<Point, Spot, Area, Luminaire>),
        row(&Light::locked,
            {"locked", "Locked", Switch, "", {}, "Solving leaves its dimmer alone. Suns and skies start locked."}),
    };
    return table;
}

} // namespace lampwright
