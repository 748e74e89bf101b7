#include "render/design/light_changes.h"

#include "render/lights/traits.h"
#include "render/scene/lamp_color.h"
#include "render/scene/property_row.h"
#include "render/scene/rounding.h"

namespace lampwright {
namespace {

constexpr double narrowestNewFace = 0.01; // Metres. An area light cannot be a point.

/// A bulb that was a face, and has not been resized since, gives that face back.
dvec2 carriedSizeOf(const Light& light)
{
    if (!traitsOf(light).hasRadius)
        return sizeOf(light);
    const bool wasFace = light.size && std::max(light.size->x, light.size->y) == 2 * light.radius;
    return wasFace ? *light.size : dvec2(2 * light.radius);
}

/// Keeps `value` as it is stated, or left to a default, where that already gives what is `wanted`.
template <typename Stated>
void restate(Stated& value, double inEffect, double wanted)
{
    if (std::abs(inEffect - wanted) > 1e-9 * wanted)
        value = std::min(wanted, amountRange.max);
}

} // namespace

void carryOutputOver(const Light& before, Light& light)
{
    const LightTraits was = traitsOf(before);
    const LightTraits now = traitsOf(light);
    if (before.type == LightType::Sun && isSky(light) && !light.byPlace) {
        light.sunlight = before.illuminance;
        light.skyIlluminance = roundedToDigits(before.illuminance / 4, 2);
    }
    if (before.type == light.type || (!was.hasPosition && !before.flux))
        return;
    const double lumens = was.hasPosition ? lumensOf(before) : *before.flux;
    dvec2 size = carriedSizeOf(before);
    const std::optional<double> watts = was.hasPosition ? wattsOf(before) : before.watts;

    if (was.hasProfile) {
        light.shape =
            before.profile.photometry && before.profile.photometry->isRound ? AreaShape::Disc : AreaShape::Rectangle;
        light.cri = criOf(before);
    }
    if (now.isResizable())
        size = mix(size, dvec2(narrowestNewFace), equal(size, dvec2(0)));
    if (now.hasRadius)
        light.radius = std::max(size.x, size.y) / 2;
    // What equals the file's is left to the file.
    if (now.hasProfile) {
        light.size.reset();
        light.flux.reset();
        light.watts.reset();
    }
    if (!now.hasProfile || sizeOf(light) != size)
        light.size = size;

    if (now.hasRadius)
        restate(light.intensity, light.intensity, lumens / std::max(lumensPerCandela(light), 1e-30));
    else if (now.hasSize)
        restate(light.flux, lumensOf(light), lumens);
    else
        light.flux = lumens;
    if (watts)
        restate(light.watts, now.hasPosition ? wattsOf(light).value_or(-1) : -1, *watts);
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
