#include "render/trace/dome_sampler.h"

#include "render/lights/patch.h"

namespace lampwright {
namespace {

constexpr float wholeShotPart = 0.25F; // Of the shots that are not aimed.

/// In the aperture's axes.
Patch patchOf(const Aperture& aperture, const vec3& toCentre)
{
    return {vec2(toCentre) - aperture.halfSize, vec2(toCentre) + aperture.halfSize, toCentre.z};
}

} // namespace

WaysOut::WaysOut(std::span<const Aperture> apertures, const SurfacePoint& point, bool isTwoSided)
    : m_position(point.rebound)
{
    for (const Aperture& aperture : apertures) {
        const vec3 way = aperture.centre - m_position;
        const float height = -dot(way, aperture.axes[2]);
        if (height < 0.02F || m_position != clamp(m_position, aperture.low, aperture.high))
            continue;
        // How far its highest corner stands above the point's own plane.
        const float rise = (isTwoSided ? length(way) : dot(way, point.normal)) +
                           dot(abs(vec2(point.normal * aperture.axes)), aperture.halfSize);
        if (rise <= 0)
            continue;
        const vec2 beside = max(abs(vec2(way * aperture.axes)) - 0.7F * aperture.halfSize, 0.0F);
        const float squared = dot(beside, beside) + height * height + 0.15F * aperture.area();
        const float weight = aperture.area() * height * std::min(rise, std::sqrt(squared)) / (squared * squared);
        m_ways[m_count++] = {&aperture, weight};
        m_total += weight;
    }
}

vec3 WaysOut::sample(vec2 u) const
{
    size_t chosen = 0;
    float left = u.x * m_total;
    while (chosen + 1 < m_count && left >= m_ways[chosen].weight)
        left -= m_ways[chosen++].weight;
    u.x = std::min(left / m_ways[chosen].weight, justUnderOne);
    const Aperture& aperture = *m_ways[chosen].aperture;
    const vec3 toCentre = (aperture.centre - m_position) * aperture.axes;
    // Just within its edges, which density() must find again.
    return aperture.axes * normalize(vec3(patchOf(aperture, toCentre).sample(1e-4F + 0.9998F * u), toCentre.z));
}

float WaysOut::density(const vec3& direction) const
{
    float sum = 0;
    for (const auto& [aperture, weight] : std::span(m_ways).first(m_count)) {
        const vec3 way = direction * aperture->axes;
        const vec3 toCentre = (aperture->centre - m_position) * aperture->axes;
        const float distance = toCentre.z / way.z;
        const vec2 place = vec2(way) * distance;
        if (way.z < 0 && all(lessThanEqual(abs(place - vec2(toCentre)), aperture->halfSize)))
            sum += weight * patchOf(*aperture, toCentre).preference(place) * distance * distance /
                   (aperture->area() * -way.z);
    }
    return sum / m_total;
}

DomeSampler::DomeSampler(const RayScene& rays, distribution::Sky sky, const Survey& survey)
    : m_sky(std::move(sky)),
      m_apertures(survey.apertures.value_or(std::vector<Aperture>())),
      m_whole{rays.bounds().centre() - rays.origin(), 1.01F * static_cast<float>(rays.bounds().radius()) + 1e-3F},
      m_focus(m_whole),
      m_aimedShots(m_apertures.empty() ? 0 : 0.7F)
{
    for (const Aperture& aperture : m_apertures)
        m_apertureArea += aperture.area();
    std::vector<vec3> ends;
    dvec3 sum(0);
    for (size_t i = 0; i < survey.strides.size(); i += 7)
        if (survey.strides[i].hasEnd())
            sum += ends.emplace_back(survey.strides[i].end.position);
    if (ends.empty())
        return;
    const vec3 centre(sum / static_cast<double>(ends.size()));
    const auto far = ends.begin() + std::ssize(ends) * 19 / 20;
    std::ranges::nth_element(ends, far, {}, [&](const vec3& end) { return distance(end, centre); });
    m_focus = {centre, std::min(1.3F * distance(*far, centre) + 1e-3F, m_whole.radius)};
}

template <typename Point>
Arrival DomeSampler::sample(const Point& point, const WaysOut& ways, vec2 u, float aiming) const
{
    // A mirror shows one small part of the sky, which only its own scattering finds.
    float broad = 1;
    if constexpr (std::is_same_v<Point, Vertex>)
        broad = std::clamp(point.broadAlbedo / (point.albedo + glsl::TINY), 0.05F, 1.0F);
    const float aimed = ways.isEmpty() ? 0 : broad * aiming;
    const float unevenness = m_sky.map->unevenness();
    const float mapped = unevenness > 0.1F ? 0.7F * broad * unevenness : 0;

    const vec3 direction = aimed > 0 && decide(u.x, aimed)     ? ways.sample(u)
                           : mapped > 0 && decide(u.x, mapped) ? m_sky.sample(u)
                                                               : point.scatter(u);
    float density = point.density(direction);
    if (mapped > 0)
        density = glm::mix(std::max(density, 0.0F), m_sky.density(direction), mapped);
    if (aimed > 0)
        density = glm::mix(std::max(density, 0.0F), ways.density(direction), aimed);
    if (!(density > 0))
        return {};
    return {direction, std::numeric_limits<float>::infinity(), m_sky.luminanceFrom(direction) / density, density};
}

template Arrival DomeSampler::sample(const Sensor&, const WaysOut&, vec2, float) const;
template Arrival DomeSampler::sample(const Vertex&, const WaysOut&, vec2, float) const;

Shot DomeSampler::shoot(const Sampler& sampler) const
{
    vec2 place = sampler.pair(0);
    const vec2 heading = sampler.pair(3);
    vec3 through;
    vec3 towardsSky;
    if (m_aimedShots > 0 && decide(place.x, m_aimedShots)) {
        const Aperture* aperture = m_apertures.data();
        float left = place.x * m_apertureArea;
        for (; aperture != &m_apertures.back() && left >= aperture->area(); ++aperture)
            left -= aperture->area();
        place.x = std::min(left / aperture->area(), 1.0F);
        through = aperture->mouth() + aperture->axes * vec3(0.9998F * (2.0F * place - 1.0F) * aperture->halfSize, 0);
        towardsSky = aperture->axes * vec3(discPoint(heading), -std::sqrt(1 - heading.x));
    } else {
        const Ball& ball = decide(place.x, wholeShotPart) ? m_whole : m_focus;
        towardsSky = m_sky.sample(heading);
        through = ball.centre + axesAround(towardsSky) * vec3(0.9998F * ball.radius * discPoint(place), 0);
    }
    const float clear = dot(m_whole.centre - through, towardsSky) + m_whole.radius;
    return {{through + clear * towardsSky, -towardsSky},
            m_sky.luminanceFrom(towardsSky) / shotDensity(through, towardsSky)};
}

float DomeSampler::shotDensity(const vec3& through, const vec3& towardsSky) const
{
    const auto densityIn = [&](const Ball& ball) {
        const bool isMet = length(cross(ball.centre - through, towardsSky)) <= ball.radius;
        return isMet ? 1 / (glsl::PI * ball.radius * ball.radius) : 0;
    };
    float sum = (1 - m_aimedShots) * m_sky.density(towardsSky) *
                glm::mix(densityIn(m_focus), densityIn(m_whole), wholeShotPart);
    for (const Aperture& aperture : m_apertures) {
        const vec3 start = (through - aperture.mouth()) * aperture.axes;
        const vec3 way = towardsSky * aperture.axes;
        if (way.z < 0 && all(lessThanEqual(abs(vec2(start - way * (start.z / way.z))), aperture.halfSize)))
            sum += m_aimedShots / (glsl::PI * m_apertureArea);
    }
    return sum > 0 ? sum : std::numeric_limits<float>::infinity();
}

} // namespace lampwright
