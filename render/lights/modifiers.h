#pragma once

#include "render/scene/light.h"

#include <vector>

namespace lampwright {

/// Something that photographers put on a head. A light does not store it: it has one when it has its form.
struct Modifier {
    QString name;
    AreaShape shape = AreaShape::Rectangle;
    dvec2 size{0};
    FacePattern face = FacePattern::Even;
    double cone = 0; ///< A hard one makes a spot of this half angle, whose bulb is as wide as `size`.
};

const std::vector<Modifier>& modifiers();

/// Keeps the light's lumens or flash power, place, aim, colour, grid and barn doors.
void fitModifier(Light& light, const Modifier& modifier);

/// Null where it has the form of none.
const Modifier* modifierOf(const Light& light);

/// "Octabox 90 cm" or, for any other form, such as "Softbox 50 × 70 cm" and "Spot 40°". Empty for daylight.
QString modifierNameOf(const Light& light);

/// What else is on it: "40° grid", "barn doors", "half CTO gel" and so on.
QStringList accessoriesOf(const Light& light);

/// Its roll does not show until it has them, so a spot is set upright.
void setBarnDoors(Light& light, bool on);

} // namespace lampwright
