#include "render/lights/glint_patch.h"
#include "render/lights/seen_face.h"
#include "render/scene/color.h"
#include "render/scene/directions.h"

// Emitter's ways to pick the light that arrives at a receiver.

namespace lampwright {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

/// Picks points of the part of a face that can shine on the receiver, give or take the corners of a disc or a spread.
class FaceSampler {
public:
    FaceSampler(const Emitter& emitter, const vec3& toLight)
        : m_distribution(emitter.distribution),
          m_image(emitter.image.get()),
          m_face(emitter, toLight),
          m_patch(shiningPatch())
    {
    }

    bool isDark() const { return !all(greaterThan(m_size, decltype(m_size)(0))); }
    bool isBehind() const
    {
        return m_face.centre.z <= 0 && std::holds_alternative<distribution::Spread>(m_distribution);
    }

    vec2 sample(const vec2& u) const
    {
        return isWholeDisc() ? vec2(m_face.centre) + discPoint(u) * m_face.halfSize : m_patch.sample(u);
    }

    Arrival sample(const GlossLobe& lobe, vec2 u) const
    {
        const vec3 axis = lobe.axis * m_face.axes;
        const float reach = m_face.centre.z / axis.z;
        if (const bool meetsPlane = reach > 0 && reach < 1e12F; !meetsPlane)
            return arrivalFrom(sample(u));
        const GlintPatch glint(m_patch, axis * reach, transpose(lobe.slopes) * m_face.axes);
        const bool followsLobe = decide(u.x, lobe.share);
        const vec2 point = followsLobe ? glint.sample(u) : sample(u);
        if (followsLobe && m_face.isRound && !m_face.covers(point))
            return {};
        const float plain = areaAt(point);
        const float gain = glint.preference(point) * plain / (m_size.x * m_size.y);
        return arrivalFrom(point, plain / glm::mix(1.0F, gain, lobe.share));
    }

    /// Where a ray from the receiver meets the part that sample() picks from.
    std::optional<vec2> crossing(const vec3& direction) const
    {
        const vec3 local = direction * m_face.axes;
        const float distance = m_face.centre.z / local.z;
        const vec2 point = vec2(local) * distance;
        return distance > 0 && m_patch.contains(point) && m_face.covers(point) ? std::optional(point) : std::nullopt;
    }

    /// The area that a point of the plain sample() stands for. Past a disc's rim it is none.
    float areaAt(const vec2& point) const
    {
        if (isWholeDisc())
            return m_face.area();
        return m_face.isRound && !m_face.covers(point) ? 0 : m_size.x * m_size.y / m_patch.preference(point);
    }

    Arrival arrivalFrom(const vec2& point) const { return arrivalFrom(point, areaAt(point)); }

    Arrival arrivalFrom(const vec2& point, float areaPerSample) const
    {
        Arrival arrival =
            arrivalFrom(point, areaPerSample, [&](const vec3& local) { return intensityOf(m_distribution, local); });
        if (m_image)
            arrival.illuminance *= glowAt(point);
        return arrival;
    }

    vec3 glowAt(const vec2& point) const { return m_image->at(glsl::imageCoordinates(m_face, point)); }

    /// `intensity` takes the way in which the light leaves.
    template <typename Intensity>
    Arrival arrivalFrom(const vec2& point, float areaPerSample, Intensity intensity) const
    {
        const vec3 way(point, m_face.centre.z);
        const float squared = dot(way, way);
        if (!(areaPerSample > 0) || squared < 1e-20F)
            return {};
        const float distance = std::sqrt(squared);
        const vec3 direction = way / distance;
        const float area = m_face.area();
        return {m_face.axes * direction, distance,
                intensity(SeenFace::leaving(direction)) * (m_face.share * areaPerSample / (area * squared)),
                squared / (areaPerSample * std::abs(direction.z) + glsl::TINY)};
    }

private:
    Patch shiningPatch()
    {
        const vec2 centre(m_face.centre);
        vec2 low = centre - m_face.halfSize;
        vec2 high = centre + m_face.halfSize;
        m_size = 2.0F * m_face.halfSize;
        if (const auto* spread = std::get_if<distribution::Spread>(&m_distribution); spread && spread->isNarrow()) {
            const vec2 reach(std::abs(m_face.centre.z) * spread->sine / spread->cosine);
            const vec2 from = clamp(-reach, low, high);
            const vec2 to = clamp(reach, low, high);
            m_isTrimmed = from != low || to != high;
            m_size = m_isTrimmed ? to - from : m_size;
            low = from;
            high = to;
        }
        return {low, high, m_face.centre.z};
    }

    bool isWholeDisc() const { return m_face.isRound && !m_isTrimmed && m_patch.isEven(); }

    const Distribution& m_distribution;
    const FaceImage* m_image;
    SeenFace m_face;
    vec2 m_size{0};
    bool m_isTrimmed = false;
    Patch m_patch;
};

Arrival fromPoint(const Emitter& emitter, const vec3& toPoint, const glm::mat3& axes)
{
    const float squared = dot(toPoint, toPoint);
    if (squared < 1e-20F)
        return {};
    const float distance = std::sqrt(squared);
    const vec3 direction = toPoint / distance;
    return {direction, distance,
            intensityOf(emitter.distribution, -direction * axes) *
                (glsl::rangeWindow(squared, emitter.inverseRange) / squared)};
}

Arrival fromBeam(const Emitter& emitter, const vec3& toLight)
{
    const SeenFace face(emitter, toLight);
    return {-emitter.axes[2], face.centre.z,
            face.centre.z > 0 && face.covers(vec2(0)) ? emitter.glowAt(-toLight) / face.area() : vec3(0)};
}

} // namespace

// Flattened, so that the face stays in registers: this runs at every bounce.
[[gnu::flatten]] Arrival Emitter::sample(const vec3& toLight, const vec2& u) const
{
    if (sky())
        return along(toLight, sky()->sample(u));
    if (isExtended()) {
        const FaceSampler face(*this, toLight);
        return face.isDark() || face.isBehind() ? Arrival() : face.arrivalFrom(face.sample(u));
    }
    if (isParallel() && !isDistant())
        return fromBeam(*this, toLight);
    Arrival arrival = isDistant() ? Arrival{-axes[2], endless, vec3(1)} : fromPoint(*this, toLight, axes);
    arrival.angularRadius = angularRadius(toLight);
    return arrival;
}

[[gnu::flatten]] Arrival Emitter::sample(const vec3& toLight, const GlossLobe& lobe, const vec2& u) const
{
    const FaceSampler face(*this, toLight);
    return face.isDark() || face.isBehind() ? Arrival() : face.sample(lobe, u);
}

Arrival Emitter::along(const vec3& toLight, const vec3& direction) const
{
    if (const distribution::Sky* dome = sky()) {
        const float density = dome->density(direction);
        return {direction, endless, dome->luminanceFrom(direction) / density, density};
    }
    const FaceSampler face(*this, toLight);
    const std::optional<vec2> point = face.isDark() ? std::nullopt : face.crossing(direction);
    return point ? face.arrivalFrom(*point) : Arrival();
}

[[gnu::flatten]] ShadowTarget Emitter::shadowTarget(const vec3& toLight, const vec2& u) const
{
    if (sky())
        return {sky()->sample(u), endless};
    if (isDistant())
        return {-pointOn(u, axes[2]).axes[2], endless};
    if (isParallel())
        return {-axes[2], std::max(-dot(toLight, axes[2]), 0.0F)};
    if (!isExtended()) {
        const vec3 way = toLight + pointOn(u, normalize(toLight)).offset;
        const float distance = length(way);
        return {way / distance, distance};
    }
    const FaceSampler face(*this, toLight);
    if (face.isDark() || face.isBehind())
        return {axes[2], 0, 0};

    // A table is slow to look up, and alike all over an opening that looks small. Points that send nothing this way
    // count only where there is no other, which keeps the rim of a beam lit.
    const auto* profile = std::get_if<distribution::Profile>(&distribution);
    const bool isAlike = profile && 100 * extent() * extent() < profile->detail() * dot(toLight, toLight);
    const vec2 point = face.sample(u);
    const Arrival arrival = face.arrivalFrom(point, face.areaAt(point), [&](const vec3& local) {
        return isAlike ? vec3(1) : intensityOf(distribution, local) + 1e-5F;
    });
    return {arrival.direction, arrival.distance,
            arrival.illuminance.g * (image ? luminance(face.glowAt(point)) + 1e-5F : 1)};
}

Arrival Emitter::from(const BodyPoint& point, const vec3& toLight) const
{
    if (isDistant())
        return {-point.axes[2], endless, vec3(1 / dot(point.axes[2], axes[2]))};
    if (isParallel())
        return fromBeam(*this, toLight);
    Arrival arrival = fromPoint(*this, toLight + point.offset, point.axes);
    arrival.illuminance *= point.glow;
    return arrival;
}

} // namespace lampwright
