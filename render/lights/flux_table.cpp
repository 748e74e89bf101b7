#include "render/lights/flux_table.h"

#include "render/lights/seen_face.h"
#include "render/scene/color.h"
#include "render/scene/directions.h"

namespace lampwright {
namespace {

// Cells are rings round the axis, evenly spaced in the square root of the versine, and cut into sectors.
constexpr int ringCount = 64;
constexpr int sectorCount = 12;
constexpr int cellCount = ringCount * sectorCount;

/// The part of the rays that is spread evenly, since the table may miss a thin ray.
constexpr float evenPart = 0.02F;

} // namespace

FluxTable::FluxTable(const Distribution& distribution) : m_outerVersine(versineOf(widestAngleOf(distribution)))
{
    const auto* sky = std::get_if<distribution::Sky>(&distribution);
    if (sky)
        m_flux = sky->map->meanIlluminance();
    if (sky || (std::holds_alternative<distribution::Spread>(distribution) && !baffleIn(distribution)) ||
        std::holds_alternative<distribution::Parallel>(distribution))
        return;
    m_flux = m_forwardFlux = 0;
    m_cumulative.push_back(0);
    for (int cell = 0; cell < cellCount; ++cell) {
        const vec3 direction = directionInCell(cell, vec2(0.5F));
        m_flux += luminance(intensityOf(distribution, direction)) * cellSolidAngle(cell);
        m_forwardFlux = direction.z > 0 ? m_flux : m_forwardFlux;
        m_cumulative.push_back(m_flux);
    }
    const float even = m_flux > 0 && !std::holds_alternative<distribution::Even>(distribution) ? evenPart : 1;
    float solidAngle = 0;
    for (int cell = 0; cell < cellCount; ++cell) {
        solidAngle += cellSolidAngle(cell);
        float& sum = m_cumulative[cell + 1];
        sum = glm::mix(sum / (m_flux + glsl::TINY), solidAngle / (2 * glsl::PI * m_outerVersine), even);
    }
    m_cumulative.back() = 1;
}

float FluxTable::ringVersine(int ring) const
{
    return m_outerVersine * static_cast<float>(ring * ring) / (ringCount * ringCount);
}

float FluxTable::cellSolidAngle(int cell) const
{
    const int ring = cell / sectorCount;
    return (ringVersine(ring + 1) - ringVersine(ring)) * 2 * glsl::PI / sectorCount;
}

vec3 FluxTable::directionInCell(int cell, const vec2& u) const
{
    const int ring = cell / sectorCount;
    const float versine = glm::mix(ringVersine(ring), ringVersine(ring + 1), u.x);
    const float turn = (static_cast<float>(cell % sectorCount) + u.y) / sectorCount;
    return {discPoint({std::max(versine * (2 - versine), 0.0F), turn}), 1 - versine};
}

Lobe FluxTable::lobeOf(const Emitter& emitter) const
{
    const auto ofFace = [&](float sine, double halfAngle) -> Lobe {
        if (emitter.isDistant())
            return {.omni = 1};
        if (const auto* tube = std::get_if<body::Tube>(&emitter.body))
            return {.omni = 1 / (4 * glsl::PI), .nearField = tube->halfLength * tube->halfLength / 2};
        const float axial = 1 / (glsl::PI * std::max(sine * sine, 1e-4F));
        return {.axial = axial,
                .halfAngle = static_cast<float>(halfAngle),
                .nearField = SeenFace(emitter, vec3(0)).area() * axial};
    };
    Lobe lobe = match(
        emitter.distribution, [](const distribution::Even&) { return Lobe{.omni = 1}; },
        [](const distribution::Sky&) { return Lobe{.omni = 1}; },
        [](const distribution::Cone& cone) {
            return Lobe{.axial = 1, .focus = cone.exponent / 2, .halfAngle = static_cast<float>(cone.halfAngle)};
        },
        [&](const distribution::Spread& spread) {
            Lobe open = ofFace(spread.sine, spread.halfAngle);
            open.axial *= spread.baffle.gain;
            return open;
        },
        [&](const distribution::Parallel&) { return ofFace(0, 0); },
        [&](const distribution::Profile&) {
            // The lobe's flux is about 2π · axial / (2 + focus). No direction is left out.
            const float axial = std::max(emitter.intensity({0, 0, 1}).x, m_forwardFlux / glsl::PI);
            return Lobe{.omni = (m_flux - m_forwardFlux + 0.002F * m_flux) / (2 * glsl::PI) + 1e-9F,
                        .axial = axial,
                        .focus = m_forwardFlux > 0 ? 2 * glsl::PI * axial / m_forwardFlux - 2 : 0,
                        .nearField = emitter.extent() * emitter.extent() / 2};
        });
    lobe.flux = m_flux;
    return lobe;
}

Departure FluxTable::depart(const Emitter& emitter, vec2 heading, const vec2& place) const
{
    vec3 local(0, 0, 1);
    vec3 flux(1);
    if (!m_cumulative.empty()) {
        const auto above = std::upper_bound(m_cumulative.begin(), m_cumulative.end() - 1, heading.x);
        const float chance = above[0] - above[-1];
        const auto cell = static_cast<int>(above - m_cumulative.begin()) - 1;
        local = directionInCell(cell, {(heading.x - above[-1]) / chance, heading.y});
        flux = intensityOf(emitter.distribution, local) * (cellSolidAngle(cell) / chance);
    } else if (const auto* spread = std::get_if<distribution::Spread>(&emitter.distribution)) {
        const vec2 sideways = spread->sine * discPoint(heading);
        local = {sideways, std::sqrt(std::max(1 - dot(sideways, sideways), 0.0F))};
    }
    // A parallel beam has no use for the heading, which is the better spread of the two.
    const BodyPoint point = emitter.pointOn(emitter.isParallel() ? heading : place, emitter.axes * local);
    return {point.offset, point.axes * local, flux * point.glow};
}

} // namespace lampwright
