#include "render/design/light_changes.h"

#include "render/lights/traits.h"
#include "render/scene/lamp_color.h"
#include "render/scene/rounding.h"

namespace lampwright {

void carryOutputOver(const Light& before, Light& light)
{
    const LightTraits was = traitsOf(before);
    const LightTraits now = traitsOf(light);
    if (was.hasProfile || now.hasProfile) {
        // An area light and a luminaire read these differently.
        light.shape = AreaShape::Rectangle;
        light.size.reset();
        light.flux.reset();
    } else if (was.hasRadius && now.hasSize) {
        const double solidAngle = lumensPerCandela(light);
        light.flux = roundedToDigits(before.intensity * (solidAngle > 0 ? solidAngle : pi), 4);
    } else if (was.hasSize && lumensPerCandela(before) > 0) {
        light.intensity = roundedToDigits(lumensOf(before) / lumensPerCandela(before), 4);
    }
}

void changeProfile(Light& light, const FileLink& profile)
{
    if (light.temperature == figureOfProfile(light, &Photometry::temperature))
        light.temperature.reset();
    light.type = LightType::Luminaire;
    light.profile = profile;
    light.cri = figureOfProfile(light, &Photometry::cri);
    if (const std::optional<double> temperature = figureOfProfile(light, &Photometry::temperature))
        light.temperature = temperature;
}

void changeShape(Light& light, AreaShape shape)
{
    constexpr double tubeSlenderness = 30; // A T12 lamp of 1.2 m is 38 mm thick.
    const bool wasTube = isTube(light);
    const dvec2 size = sizeOf(light);
    light.shape = shape;
    if (wasTube == isTube(light))
        return;
    if (wasTube) {
        light.size = dvec2(size.x);
        return;
    }
    if (size.y > size.x)
        light.across = withoutNoise(aimOf(light.direction, light.across).up);
    const auto [shorter, longer] = std::minmax(size.x, size.y);
    light.size = dvec2(longer, std::min(shorter, roundedToDigits(longer / tubeSlenderness, 2)));
}

} // namespace lampwright
