#include "render/formats/gltf/write.h"
#include "render/lights/emitter.h"
#include "render/scene/photometry.h"

namespace lampwright::gltf {
namespace {

/// A glTF point or spot.
struct Beam {
    double gain = 1;             ///< Candela for each unit of the light's weight.
    std::optional<double> outer; ///< Radians; absent for a point.
    double inner = 0;
};

/// The spot within `outer` that gives `lumens` for each candela on its axis. glTF's edge makes that
/// 2π · (1 − cos inner + (cos inner − cos outer) / 3).
Beam spotOfFlux(double gain, double outer, double lumens)
{
    const double share = lumens / (2 * pi);
    const double cosInner = 1.5 * (1 - std::cos(outer) / 3 - share);
    if (cosInner > 1)
        return {gain, std::acos(1 - 3 * share)};
    return {gain, outer, std::acos(std::max(cosInner, std::cos(outer)))};
}

/// The distribution averaged round its axis: a spot if nearly all of it goes forwards.
Beam beamOf(const Photometry& photometry)
{
    constexpr int planes = 72;
    constexpr int rings = 720;
    constexpr double step = pi / rings;
    double peak = 0;
    double flux = 0;
    double outer = 0;
    for (int ring = 0; ring < rings / 2 && flux < 0.99 * photometry.flux; ++ring) {
        const double gamma = (ring + 0.5) * step;
        double mean = 0;
        for (int plane = 0; plane < planes; ++plane)
            mean += photometry.candelaAt(360.0 * plane / planes, glm::degrees(gamma)) / planes;
        peak = std::max(peak, mean);
        flux += 2 * pi * mean * std::sin(gamma) * step;
        outer = (ring + 1) * step;
    }
    if (flux < 0.75 * photometry.flux)
        return {photometry.flux / (4 * pi)};
    return spotOfFlux(peak, outer, flux / peak);
}

Beam beamOf(const Light& light, QStringList& changes)
{
    const double cone = glm::radians(light.cone);
    switch (light.type) {
    case LightType::Sun:
        if (light.byPlace)
            changes << (isBelowHorizon(light) ? "Being below the horizon becomes an intensity of 0"
                                              : "Place and time become a fixed direction");
        return {};
    case LightType::Sky:
    case LightType::Point:
        return {};
    case LightType::Spot:
        if (light.gobo.isSet())
            changes << "The gobo is left out";
        if (light.exponent == 0)
            return {1, cone, cone * (1 - light.softness)};
        changes << "The exponent becomes a soft edge of the same flux";
        return spotOfFlux(1, cone, lumensPerCandela(light));
    case LightType::Area: {
        if (isTube(light)) {
            changes << "The tube becomes a point of the same flux";
            return {1 / (4 * pi)};
        }
        Light widened = light; // A parallel beam has no intensity.
        widened.spread = std::max(light.spread, 10.0);
        const double lumens = lumensPerCandela(widened);
        changes << "The area light becomes a spot of the same flux";
        return spotOfFlux(1 / lumens, glm::radians(widened.spread), lumens);
    }
    case LightType::Luminaire:
        if (!light.profile.photometry) {
            changes << "The missing profile leaves the luminaire dark";
            return {};
        }
        const Beam beam = beamOf(*light.profile.photometry);
        changes << (beam.outer ? "The luminaire becomes a round spot of about the same flux"
                               : "The luminaire becomes a point of the same flux");
        return beam;
    }
    return {};
}

} // namespace

QJsonObject standInFor(const Light& light, LightUnits units, QStringList& changes)
{
    if (isSky(light)) {
        changes << "The sky is left out but for its sun";
        return standInFor(sunOf(light), units, changes);
    }
    const Beam beam = beamOf(light, changes);
    if (!light.enabled)
        changes << "Being off becomes an intensity of 0";
    if (takesBaffles(light) && (light.grid || light.doors))
        changes << "Grids and barn doors are left out";
    if (light.only)
        changes << "A light that is limited to some objects lights all";
    if (!light.shadows)
        changes << "Shadows cannot be switched off";

    // glTF's colours stop at 1, so whatever is beyond that goes into the intensity.
    const dvec3 tint = tintOf(light);
    const dvec3 color = tint / std::max(largestOf(tint), 1.0);
    const double strength = largestOf(color) > 0 ? largestOf(weightOf(light)) / largestOf(color) : 0;

    QJsonObject json{{"name", light.name},
                     {"type", light.type == LightType::Sun ? "directional"
                              : beam.outer                 ? "spot"
                                                           : "point"},
                     {"color", toJson(color)},
                     {"intensity", strength * beam.gain / (units == LightUnits::Unitless ? lumensPerWatt : 1)}};
    if (beam.outer) {
        const double outer = std::clamp(*beam.outer, 1e-6, pi / 2);
        constexpr double hardestEdge = 0.999; // The inner angle must stay below the outer, also in floats.
        json[u"spot"] =
            QJsonObject{{"outerConeAngle", outer}, {"innerConeAngle", std::min(beam.inner, hardestEdge * outer)}};
    }
    if (light.range && (light.type == LightType::Point || light.type == LightType::Spot))
        json[u"range"] = *light.range;
    return json;
}

} // namespace lampwright::gltf
