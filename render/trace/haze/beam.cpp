#include "render/trace/haze/beam.h"

namespace lampwright {

Beam::Beam(const HazyAir& air, const Emitter& emitter, float core)
    : m_air(air),
      m_emitter(emitter),
      m_position(emitter.position - air.rays->origin()),
      m_extent(emitter.extent()),
      m_core(std::max(core, 0.005F)),
      m_shinesBack(emitter.isDistant() || emitter.widestAngle() > pi / 2 + 1e-6)
{
    if (const double angle = std::max(emitter.widestAngle(), 1e-3); !m_shinesBack && angle < 1.5) {
        m_cosine = std::cos(angle);
        m_apexBehind = m_extent / std::tan(angle);
    }
}

void Beam::clipToCone(const Sightline& line, double& from, double& to) const
{
    const dvec3 axis = m_emitter.aim.direction;
    const dvec3 direction = normalize(dvec3(line.direction));
    dvec3 start(line.origin - m_position);
    const double slope = dot(direction, axis);
    if (const double ahead = dot(start, axis); slope > 0)
        from = std::max(from, -ahead / slope);
    else if (slope < 0)
        to = std::min(to, -ahead / slope);
    else if (ahead < 0)
        to = from;
    if (m_cosine == 0 || from >= to)
        return;

    // Within the cone, a·t² + 2·b·t + c is above 0. Its roots cut the stretch into three, of which one lies within.
    start += m_apexBehind * axis;
    const double ahead = dot(start, axis);
    const double squared = m_cosine * m_cosine;
    const double a = slope * slope - squared;
    const double b = slope * ahead - squared * dot(direction, start);
    const double c = ahead * ahead - squared * dot(start, start);
    std::array cuts{from, from, from, to};
    if (const double discriminant = b * b - a * c; discriminant > 0) {
        const double q = -b - std::copysign(std::sqrt(discriminant), b);
        cuts[1] = std::clamp(std::min(q / a, c / q), from, to);
        cuts[2] = std::clamp(std::max(q / a, c / q), from, to);
    }
    std::swap(from, to);
    for (size_t i = 0; i < 3; ++i) {
        const double middle = (cuts[i] + cuts[i + 1]) / 2;
        if (cuts[i] < cuts[i + 1] && (a * middle + 2 * b) * middle + c >= 0) {
            from = std::min(from, cuts[i]);
            to = std::max(to, cuts[i + 1]);
        }
    }
}

std::optional<Beam::Crossing> Beam::crossingOf(const Sightline& line) const
{
    double from = 0;
    double to = line.length;
    if (!m_shinesBack)
        clipToCone(line, from, to);
    Crossing crossing{static_cast<float>(from), static_cast<float>(to)};
    if (!(crossing.from < crossing.to))
        return {};
    if (m_emitter.isDistant() || m_emitter.isParallel()) {
        crossing.span = -std::expm1(-m_air.density * (crossing.to - crossing.from));
        return crossing.span > 0 ? std::optional(crossing) : std::nullopt;
    }

    // Even steps of the angle at the light cancel the inverse square (Kulla and Fajardo 2012).
    const vec3 toLight = m_position - line.origin;
    crossing.nearest = dot(toLight, line.direction);
    const vec3 aside = toLight - crossing.nearest * line.direction;
    if (m_emitter.inverseRange > 0) {
        const float reach = std::sqrt(std::max(std::pow(m_emitter.inverseRange, -2.0F) - dot(aside, aside), 0.0F));
        crossing.from = std::max(crossing.from, crossing.nearest - reach);
        crossing.to = std::min(crossing.to, crossing.nearest + reach);
    }
    crossing.miss = std::sqrt(dot(aside, aside) + m_extent * m_extent / 4 + m_core * m_core);
    const double first = std::atan(double{crossing.from - crossing.nearest} / crossing.miss);
    crossing.first = static_cast<float>(first);
    crossing.span = static_cast<float>(std::atan(double{crossing.to - crossing.nearest} / crossing.miss) - first);
    return crossing.span > 0 ? std::optional(crossing) : std::nullopt;
}

Beam::Sample Beam::sample(const Sightline& line, const Crossing& crossing, float along, const vec2& onBody) const
{
    float distance = 0;
    float metres = 0; // That the sample stands for.
    if (crossing.miss > 0) {
        const float tangent = std::tan(crossing.first + along * crossing.span);
        distance = crossing.nearest + crossing.miss * tangent;
        metres = crossing.span * crossing.miss * (1 + tangent * tangent);
    } else {
        distance = crossing.from - std::log1p(-along * crossing.span) / m_air.density;
        metres = crossing.span / (m_air.density * (1 - along * crossing.span));
    }
    distance = std::clamp(distance, crossing.from, crossing.to);
    const vec3 place = line.origin + distance * line.direction;
    const Arrival arrival = m_emitter.sample(m_position - place, onBody);
    if (arrival.illuminance == vec3(0))
        return {};
    if (crossing.miss > 0 && arrival.distance < m_core)
        metres *= arrival.distance * arrival.distance / (m_core * m_core);
    const vec3 luminance = arrival.illuminance * metres * m_air.response(line, distance, arrival.direction);
    if (!std::isfinite(luminance.r + luminance.g + luminance.b))
        return {};
    if (m_emitter.isExtended() || !m_emitter.shadows)
        return {luminance, {place, arrival.direction, arrival.distance}};
    const ShadowTarget target = m_emitter.shadowTarget(m_position - place, onBody);
    return {luminance, {place, target.direction, target.distance}};
}

bool Beam::hasGobo() const
{
    const auto* cone = std::get_if<distribution::Cone>(&m_emitter.distribution);
    return cone != nullptr && cone->gobo != nullptr;
}

void BeamBatch::add(unsigned slot, const Beam& beam, const Beam::Sample& sample, const vec3& factor)
{
    if (sample.luminance == vec3(0))
        return;
    (beam.hasShadows() ? m_shadowed : m_unshadowed).emplace_back(slot, sample.luminance * factor);
    if (beam.hasShadows())
        m_shadowRays.push_back(sample.shadowRay);
}

} // namespace lampwright
