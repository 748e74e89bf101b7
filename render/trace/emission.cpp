#include "render/trace/emission.h"

#include "render/scene/color.h"

namespace lampwright {
namespace {

// Cells are rings round the axis, evenly spaced in the square root of the versine, and cut into sectors.
constexpr int ringCount = 64;
constexpr int sectorCount = 12;

float ringVersine(const Source& source, int ring)
{
    return source.outerVersine * static_cast<float>(ring * ring) / (ringCount * ringCount);
}

float cellSolidAngle(const Source& source, int ring)
{
    return (ringVersine(source, ring + 1) - ringVersine(source, ring)) * 2 * glsl::PI / sectorCount;
}

vec3 directionInCell(const Source& source, int cell, const vec2& u)
{
    const int ring = cell / sectorCount;
    const float versine = glm::mix(ringVersine(source, ring), ringVersine(source, ring + 1), u.x);
    const float turn = (static_cast<float>(cell % sectorCount) + u.y) / sectorCount;
    return {discPoint({std::max(versine * (2 - versine), 0.0F), turn}), 1 - versine};
}

} // namespace

Emission::Emission(const Source& source, SunMap sunMap) : m_sunMap(std::move(sunMap))
{
    if (source.emitter.type == LightType::Sun) {
        m_lobe = {.omni = 1, .flux = m_sunMap.isEmpty() ? 0.0F : 1.0F};
    } else if (source.emitter.type == LightType::Area) {
        const float axial = 1 / (glsl::PI * std::max(source.spread.x * source.spread.x, 1e-4F));
        m_lobe = {.axial = axial,
                  .halfAngle = static_cast<float>(source.emitter.halfAngle),
                  .nearField = source.area * axial,
                  .flux = 1};
    } else {
        tabulate(source);
    }
}

void Emission::tabulate(const Source& source)
{
    float flux = 0;
    float forwardFlux = 0;
    m_cumulative.push_back(0);
    for (int cell = 0; cell < ringCount * sectorCount; ++cell) {
        const vec3 direction = directionInCell(source, cell, vec2(0.5F));
        flux += luminance(source.intensity(direction)) * cellSolidAngle(source, cell / sectorCount);
        forwardFlux = direction.z > 0 ? flux : forwardFlux;
        m_cumulative.push_back(flux);
    }
    for (float& sum : m_cumulative)
        sum = flux > 0 ? sum / flux : 0;

    if (source.emitter.type == LightType::Point) {
        m_lobe = {.omni = 1};
    } else if (source.emitter.type == LightType::Spot) {
        m_lobe = {.axial = 1,
                  .focus = static_cast<float>(source.emitter.exponent / 2),
                  .halfAngle = static_cast<float>(source.emitter.halfAngle)};
    } else {
        // The lobe's flux is about 2π · axial / (2 + focus). The table may miss a thin ray, so no direction is left
        // out.
        const float axial = std::max(source.intensity({0, 0, 1}).x, forwardFlux / glsl::PI);
        m_lobe = {.omni = (flux - forwardFlux + 0.002F * flux) / (2 * glsl::PI) + 1e-9F,
                  .axial = axial,
                  .focus = forwardFlux > 0 ? 2 * glsl::PI * axial / forwardFlux - 2 : 0};
    }
    m_lobe.flux = flux;
}

Segment Emission::shoot(const Source& source, vec2 heading, const vec2& place) const
{
    if (source.emitter.type == LightType::Sun)
        return m_sunMap.shoot(heading.x, place);
    if (source.emitter.type == LightType::Area) {
        const vec2 sideways = source.spread.x * discPoint(heading);
        return {source.position + source.axes * vec3((2.0F * place - 1.0F) * source.halfSize, 0),
                source.axes * vec3(sideways, std::sqrt(std::max(1 - dot(sideways, sideways), 0.0F)))};
    }
    const auto above = std::upper_bound(m_cumulative.begin(), m_cumulative.end() - 1, heading.x);
    heading.x = (heading.x - above[-1]) / (above[0] - above[-1]);
    const auto cell = static_cast<int>(above - m_cumulative.begin()) - 1;
    return {source.position, source.axes * directionInCell(source, cell, heading)};
}

float Emission::density(const Source& source, const Arrival& arrival, const vec3& position) const
{
    if (source.emitter.type == LightType::Sun)
        return m_sunMap.density(position);
    if (source.emitter.isBeam())
        return 1 / source.area;
    const vec3 local = -arrival.direction * source.axes;
    const float squared = arrival.distance * arrival.distance;
    if (source.isPanel())
        return local.z / (glsl::PI * source.spread.x * source.spread.x * squared);
    const float outwards = std::sqrt(glsl::versine(local, {0, 0, 1}) / source.outerVersine);
    const float turn = glm::fract(std::atan2(local.y, local.x) / (2 * glsl::PI));
    const int ring = std::min(static_cast<int>(outwards * ringCount), ringCount - 1);
    const int cell = ring * sectorCount + std::min(static_cast<int>(turn * sectorCount), sectorCount - 1);
    return (m_cumulative[cell + 1] - m_cumulative[cell]) / (cellSolidAngle(source, ring) * squared);
}

} // namespace lampwright
