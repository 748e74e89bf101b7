#include "render/trace/source.h"

#include "render/scene/directions.h"
#include "render/scene/photometry.h"

namespace lampwright {
namespace {

/// A density over an interval that falls as (scale² + x²)^-1.5, much as the light of a near panel does along it.
class Taper {
public:
    Taper(float low, float high, float scaleSquared)
        : m_low(low), m_high(high), m_scaleSquared(scaleSquared), m_from(sineAt(low)), m_to(sineAt(high))
    {
    }

    float sample(float u) const
    {
        const float sine = glm::mix(m_from, m_to, u);
        return std::clamp(sine * std::sqrt(m_scaleSquared / (1 - sine * sine)), m_low, m_high);
    }

    float density(float x) const
    {
        const float squared = m_scaleSquared + x * x;
        return m_scaleSquared / (squared * std::sqrt(squared) * (m_to - m_from));
    }

private:
    float sineAt(float x) const { return x / std::sqrt(m_scaleSquared + x * x); }

    float m_low, m_high, m_scaleSquared, m_from, m_to;
};

/// The part of a panel that shines on a receiver, measured from the receiver's foot on its plane.
class Patch {
public:
    Patch(const vec2& low, const vec2& high, float height) : m_low(low), m_high(high)
    {
        const vec2 gap = clamp(vec2(0), low, high);
        const vec2 size = high - low;
        const float nearest = dot(gap, gap) + height * height;
        const float diagonal = dot(size, size);
        apparentSize = diagonal / nearest;
        m_scaleSquared = nearest + 1e-4F * diagonal;
        // A taper is no use along a side that is short beside its distance, and there it would lose its precision.
        m_tapers = greaterThan(size * size, vec2(m_scaleSquared));
    }

    bool contains(const vec2& point) const { return point == clamp(point, m_low, m_high); }

    vec2 sample(const vec2& u) const
    {
        vec2 point = mix(m_low, m_high, u);
        for (int axis = 0; axis < 2; ++axis)
            if (m_tapers[axis])
                point[axis] = taper(axis, point).sample(u[axis]);
        return point;
    }

    /// For each square metre.
    float density(const vec2& point) const
    {
        vec2 along = 1.0F / (m_high - m_low);
        for (int axis = 0; axis < 2; ++axis)
            if (m_tapers[axis])
                along[axis] = taper(axis, point).density(point[axis]);
        return along.x * along.y;
    }

    float apparentSize; ///< Roughly the square of the angle that it spans.

private:
    Taper taper(int axis, const vec2& point) const
    {
        return {m_low[axis], m_high[axis],
                m_scaleSquared + (axis == 1 && m_tapers.x
                                      ? std::min(point.x * point.x, (m_high.y - m_low.y) * (m_high.y - m_low.y))
                                      : 0)};
    }

    vec2 m_low, m_high;
    float m_scaleSquared;
    glm::bvec2 m_tapers;
};

/// Whether the vertex's highlight is narrow enough to find the patch about as well as picking points on it does.
bool lobeHelps(const Vertex& vertex, const Patch& patch)
{
    const float alpha = glsl::alphaOf(vertex.finish.roughness);
    return vertex.glossChance > 0 && alpha < 0.5F && 16 * alpha * alpha < patch.apparentSize;
}

} // namespace

Source::Source(const Emitter& shape, const dvec3& origin)
    : emitter(shape),
      position(shape.position - origin),
      axes(shape.aim.across, shape.aim.up, shape.aim.direction),
      halfSize(shape.size / 2.0),
      area(4 * halfSize.x * halfSize.y),
      spread(std::sin(shape.halfAngle), std::cos(shape.halfAngle)),
      outerVersine(versineOf(shape.halfAngle)),
      innerVersine(versineOf(shape.innerAngle)),
      goboWidth(static_cast<float>(goboHalfWidth(shape))),
      hasBody(shape.radius > 0 || shape.size != dvec2(0))
{
}

vec3 Source::intensity(const vec3& local) const
{
    if (emitter.type == LightType::Point)
        return vec3(1);
    if (emitter.type == LightType::Luminaire) {
        const dvec2 angles = degrees(dvec2(glsl::photometricAngles(local)));
        // A float's π is more than 180°.
        return vec3(static_cast<float>(
            emitter.photometry ? emitter.photometry->candelaAt(angles.x, std::min(angles.y, 180.0)) : 0));
    }
    const float angle = glsl::versine(local, {0, 0, 1});
    if (angle >= outerVersine)
        return vec3(0);
    float falloff = glsl::coneEdge(angle, innerVersine, outerVersine);
    if (emitter.exponent > 0)
        falloff *= glsl::cosinePower(angle, static_cast<float>(emitter.exponent));
    if (!emitter.gobo)
        return vec3(falloff);
    const vec4 texel = texelAt(*emitter.gobo, glsl::goboCoordinates(local, goboWidth), Encoding::Srgb);
    return falloff * texel.a * vec3(texel);
}

Arrival Source::fromCentre(const vec3& toLight) const
{
    if (emitter.type == LightType::Sun)
        return {-axes[2], std::numeric_limits<float>::infinity(), vec3(1)};
    const vec3 local = -toLight * axes;
    if (emitter.type == LightType::Area) {
        const bool inside = local.z > 0 && all(lessThanEqual(abs(vec2(local)), halfSize));
        return {-axes[2], local.z, vec3(inside ? 1 / area : 0)};
    }
    const float squared = dot(toLight, toLight);
    if (squared < 1e-20F)
        return {};
    const float distance = std::sqrt(squared);
    const float window = glsl::rangeWindow(squared, static_cast<float>(emitter.inverseRange));
    return {toLight / distance, distance, intensity(local / distance) * (window / squared)};
}

Arrival Source::fromPanel(const vec3& toLight, vec2 u, const Vertex* vertex) const
{
    // Only the patch of the panel within `reach` of the receiver's foot can shine on it.
    const vec3 local = -toLight * axes;
    const vec2 foot(local);
    const float reach = local.z * spread.x / spread.y;
    const vec2 low = max(-halfSize - foot, -reach);
    const vec2 high = min(halfSize - foot, reach);
    if (local.z <= 0 || low.x >= high.x || low.y >= high.y)
        return {};

    const Patch patch(low, high, local.z);
    const float lobeChance = vertex && lobeHelps(*vertex, patch) ? 0.5F : 0;
    vec2 offset;
    if (lobeChance > 0 && decide(u.x, lobeChance)) {
        const vec3 heading = vertex->scatter(u) * axes;
        offset = vec2(heading) * (-local.z / heading.z);
        if (heading.z >= 0 || !patch.contains(offset))
            return {};
    } else {
        offset = patch.sample(u);
    }
    if (length(offset) > reach)
        return {};
    const vec3 way = axes * vec3(offset, -local.z);
    const float distance = length(way);
    const vec3 direction = way / distance;
    float density = patch.density(offset) * distance * distance * distance / local.z;
    if (lobeChance > 0)
        density = glm::mix(density, vertex->density(direction), lobeChance);
    return {direction, distance, vec3(1 / (glsl::PI * area * spread.x * spread.x * density))};
}

vec3 Source::illuminance(const vec3& toLight, const vec3& normal) const
{
    if (!isPanel()) {
        const Arrival arrival = fromCentre(toLight);
        return arrival.illuminance * std::max(dot(normal, arrival.direction), 0.0F);
    }
    // The contour integral wants the panel above the receiver, shining along -z.
    const glm::mat3 flipped(axes[0], axes[1], -axes[2]);
    const vec3 centre = toLight * flipped;
    if (centre.z <= 0)
        return vec3(0);
    const vec3 facing = normal * flipped;
    const glsl::Outline outline =
        glsl::visibleOutline(vec2(centre) - halfSize, vec2(centre) + halfSize, centre.z, facing);
    const vec3 vector =
        emitter.halfAngle < pi / 2 ? glsl::spreadVector(outline, centre.z, spread) : glsl::outlineVector(outline);
    return vec3(std::max(dot(vector, facing), 0.0F) / (glsl::PI * area * spread.x * spread.x));
}

Segment Source::shadowRay(const vec3& start, const vec3& toLight, const Arrival& arrival, const vec2& u) const
{
    if (emitter.type == LightType::Sun)
        return {start, sampleBody(emitter, toLight, u).direction};
    // It is aimed anew from `start`, so that it ends on the light, and not inside the ceiling that holds it.
    vec3 way = arrival.direction * arrival.distance;
    if (emitter.type != LightType::Area && hasBody) {
        const LightSample point = sampleBody(emitter, toLight, u);
        way = point.direction * point.distance;
    }
    way += position - toLight - start;
    const float distance = length(way);
    return {start, distance > 0 ? way / distance : arrival.direction, distance};
}

} // namespace lampwright
