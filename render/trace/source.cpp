#include "render/trace/source.h"

#include "render/scene/photometry.h"

namespace lampwright {
namespace {

float versineOf(double angle)
{
    return static_cast<float>(2 * std::pow(std::sin(angle / 2), 2));
}

/// Whether following the vertex's own lobes finds the panel about as well as picking points on it.
bool lobesHelp(const Source& panel, const Vertex& vertex, const vec3& local)
{
    const vec3 gap(max(abs(vec2(local)) - panel.halfSize, 0.0F), local.z);
    const float nearest = dot(gap, gap);
    const float alpha = vertex.glossChance > 0 ? glsl::alphaOf(vertex.finish.roughness) : 1;
    return 4 * alpha * alpha * nearest < dot(panel.halfSize, panel.halfSize) && panel.spread.x > alpha / 2;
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

    const float lobeChance = vertex && lobesHelp(*this, *vertex, local) ? 0.5F : 0;
    vec2 offset;
    if (lobeChance > 0 && decide(u.x, lobeChance)) {
        const vec3 heading = vertex->scatter(u) * axes;
        offset = vec2(heading) * (-local.z / heading.z);
        if (heading.z >= 0 || any(lessThan(offset, low)) || any(greaterThan(offset, high)))
            return {};
    } else {
        offset = mix(low, high, u);
    }
    if (length(offset) > reach)
        return {};
    const vec3 way = axes * vec3(offset, -local.z);
    const float distance = length(way);
    const vec3 direction = way / distance;
    float density = distance * distance * distance / (local.z * (high.x - low.x) * (high.y - low.y));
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
