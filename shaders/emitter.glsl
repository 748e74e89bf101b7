// The light that arrives at a surface from one direction, for every light but the physical area light.

#include "falloff.glsl"
#include "surface.glsl"

// In camera space.
struct Light {
    vec3 weight;
    vec3 position;
    mat3 axes; // Columns: across, up, direction.
    vec3 toSun;
    vec3 attenuation;
    float inverseRange;
    vec2 cone; // The inner and outer angles' versines.
    float exponent;
    float goboHalfWidth;
    vec2 halfSize;
    vec2 spread;     // (sin, cos)
    vec2 gammaRange; // Radians.
};

uniform sampler2D gobo;
uniform sampler2D profile; // Candela, with gamma from 0 to π across and C from -π to π down.

struct Arrival {
    vec3 toLight;
    vec3 illuminance; // On a surface that faces the light, for each unit of weight.
};

float spotFalloff(Light light, Surface surface, vec3 outwards, float inverseDistance)
{
    float angle = versine(outwards, light.axes[2]);
    float edge = coneEdge(angle, light.cone.x, light.cone.y);
    if (!luxView) {
        // An edge that is sharper than a pixel is spread over one. Lux stays exact at pixel centres.
        float limit = 3.0 * pixelSize(surface.depth) * inverseDistance * sqrt(2.0 * light.cone.y);
        float width = clamp(fwidth(angle), TINY, limit);
        edge = light.cone.y - light.cone.x < width ? saturate((light.cone.y - angle) / width + 0.5) : edge;
    }
    return edge * cosinePower(angle, light.exponent);
}

vec3 goboFilter(Light light, vec3 outwards)
{
    vec2 at = goboCoordinates(outwards * light.axes, light.goboHalfWidth);
    vec4 texel = texture(gobo, at);
    return clamp(at, 0.0, 1.0) == at ? texel.rgb * texel.a : vec3(0.0);
}

float profileCandela(Light light, vec3 outwards)
{
    vec2 angles = photometricAngles(outwards * light.axes);
    vec2 size = vec2(textureSize(profile, 0));
    vec2 at = (vec2(angles.y / PI, angles.x / (2.0 * PI) + 0.5) * (size - 1.0) + 0.5) / size;
    return angles.y >= light.gammaRange.x && angles.y <= light.gammaRange.y ? textureLod(profile, at, 0.0).r : 0.0;
}

Arrival fromPoint(Light light, Surface surface)
{
    vec3 offset = light.position - surface.position;
    float squared = dot(offset, offset) + 1e-12;
    float inverse = inversesqrt(squared);
    vec3 toLight = offset * inverse;
    float falloff = inverse * inverse;
    if (classic && !isLuminaire)
        falloff = 1.0 / dot(light.attenuation, vec3(1.0, squared * inverse, squared));
    falloff *= isLuminaire ? profileCandela(light, -toLight) : rangeWindow(squared, light.inverseRange);
    if (isSpot)
        falloff *= spotFalloff(light, surface, -toLight, inverse);
    return Arrival(toLight, hasGobo ? falloff * goboFilter(light, -toLight) : vec3(falloff));
}

// A parallel beam, and classic shading's area light: a point light at the nearest point of the rectangle.
Arrival fromNearestPoint(Light light, Surface surface)
{
    vec3 local = (surface.position - light.position) * light.axes;
    float area = 4.0 * light.halfSize.x * light.halfSize.y;
    if (isBeam) {
        vec2 within = light.halfSize - abs(local.xy);
        float margin = min(within.x, within.y);
        float covered = luxView ? step(0.0, margin) : saturate(margin / pixelSize(surface.depth) + 0.5);
        return Arrival(-light.axes[2], vec3(local.z > 0.0 ? covered / area : 0.0));
    }
    vec3 offset = vec3(local.xy - clamp(local.xy, -light.halfSize, light.halfSize), local.z);
    float squared = dot(offset, offset);
    vec3 outwards = offset * inversesqrt(squared + TINY);
    bool isLit = local.z > 0.0 && length(outwards.xy) * light.spread.y <= outwards.z * light.spread.x;
    float illuminance = 1.0 / (area + PI * squared * light.spread.x * light.spread.x);
    return Arrival(-(light.axes * outwards), vec3(isLit ? illuminance : 0.0));
}

Arrival arrivalAt(Light light, Surface surface)
{
    if (isSun)
        return Arrival(light.toSun, vec3(1.0));
    return isArea ? fromNearestPoint(light, surface) : fromPoint(light, surface);
}
