#include "render/lights/modifiers.h"

#include "render/scene/rounding.h"
#include "render/scene/subject.h"

namespace lampwright {
namespace {

constexpr double hardModifierSoftness = 0.5;

QString centimetres(double metres)
{
    return QString::number(roundedToDigits(100 * metres, 3));
}

bool hasFormOf(const Light& light, const Modifier& modifier)
{
    if (modifier.cone > 0)
        return light.type == LightType::Spot && light.cone == modifier.cone && 2 * light.radius == modifier.size.x;
    return light.type == LightType::Area && light.shape == modifier.shape && sizeOf(light) == modifier.size &&
           (light.shape != AreaShape::Disc || light.face == modifier.face);
}

QString faceName(const Light& light)
{
    const dvec2 size = sizeOf(light);
    if (isTube(light))
        return QString("Tube %1 cm").arg(centimetres(size.x));
    const bool isDisc = light.shape == AreaShape::Disc;
    const QString sides =
        isDisc && size.x == size.y ? centimetres(size.x) : centimetres(size.x) + " × " + centimetres(size.y);
    QString kind = std::max(size.x, size.y) >= 3 * std::min(size.x, size.y) ? "Strip" : "Softbox";
    if (isDisc)
        kind = light.face == FacePattern::Octagon ? "Octabox"
               : light.face == FacePattern::Ring  ? "Beauty dish"
                                                  : "Disc";
    return QString("%1 %2 cm").arg(kind, sides);
}

} // namespace

const std::vector<Modifier>& modifiers()
{
    using enum AreaShape;
    static const std::vector<Modifier> all{
        {"Softbox 60 × 60 cm", Rectangle, {0.6, 0.6}},
        {"Softbox 60 × 90 cm", Rectangle, {0.6, 0.9}},
        {"Softbox 90 × 120 cm", Rectangle, {0.9, 1.2}},
        {"Strip 30 × 120 cm", Rectangle, {0.3, 1.2}},
        {"Strip 30 × 180 cm", Rectangle, {0.3, 1.8}},
        {"Octabox 90 cm", Disc, dvec2(0.9), FacePattern::Octagon},
        {"Octabox 120 cm", Disc, dvec2(1.2), FacePattern::Octagon},
        {"Octabox 150 cm", Disc, dvec2(1.5), FacePattern::Octagon},
        {"Beauty dish 42 cm", Disc, dvec2(0.42), FacePattern::Ring},
        {"Beauty dish 70 cm", Disc, dvec2(0.7), FacePattern::Ring},
        {"Tube 60 cm", Tube, {0.6, 0.04}},
        {"Tube 120 cm", Tube, {1.2, 0.04}},
        {.name = "Standard reflector", .size = dvec2(0.1), .cone = 40},
        {.name = "Snoot", .size = dvec2(0.05), .cone = 12},
    };
    return all;
}

void fitModifier(Light& light, const Modifier& modifier)
{
    const double lumens = roundedToDigits(lumensOf(light), 6);
    if (light.type != LightType::Area && !light.doors)
        light.across = acrossAtRoll(light.direction, 0);
    if (modifier.cone > 0) {
        light.type = LightType::Spot;
        light.cone = modifier.cone;
        light.softness = hardModifierSoftness;
        light.exponent = 0;
        light.radius = modifier.size.x / 2;
        light.intensity = roundedToDigits(lumens / lumensPerCandela(light), 6);
        return;
    }
    light.type = LightType::Area;
    light.shape = modifier.shape;
    light.size = modifier.size;
    light.face = modifier.face;
    light.spread = 90;
    light.flux = lumens;
}

const Modifier* modifierOf(const Light& light)
{
    const auto found = std::ranges::find_if(modifiers(), [&](const Modifier& one) { return hasFormOf(light, one); });
    return found == modifiers().end() ? nullptr : &*found;
}

QString modifierNameOf(const Light& light)
{
    if (const Modifier* modifier = modifierOf(light))
        return modifier->name;
    switch (light.type) {
    case LightType::Sun:
    case LightType::Sky:
        break;
    case LightType::Point:
        return "Bare bulb";
    case LightType::Spot:
        return QString("Spot %1°").arg(roundedToDigits(2 * light.cone, 3));
    case LightType::Area:
        return faceName(light);
    case LightType::Luminaire:
        return "Luminaire";
    }
    return {};
}

QStringList accessoriesOf(const Light& light)
{
    QStringList names;
    if (takesBaffles(light) && light.grid)
        names << QString("%1° grid").arg(roundedToDigits(*light.grid, 3));
    if (takesBaffles(light) && light.doors)
        names << "barn doors";
    if (light.type == LightType::Spot && light.gobo.isSet())
        names << "gobo";
    if (light.type == LightType::Area && light.image.isSet())
        names << "image";
    if (!isDaylight(light) && !light.gel.isEmpty())
        names << light.gel + " gel";
    return names;
}

void setBarnDoors(Light& light, bool on)
{
    if (on && !light.doors && light.type == LightType::Spot && !light.gobo.isSet())
        light.across = acrossAtRoll(light.direction, 0);
    light.doors = on;
}

} // namespace lampwright
