// The light that arrives at a surface from one direction, for every light but the physical area light.

#include "falloff.glsl"
#include "surface.glsl"

// In camera space. A sun is only its direction, the opposite of the vector towards it; its position serves its shadows.
PASSED vec3 lightWeight[batch];
PASSED vec3 lightPosition[batch];
PASSED vec3 lightAcross[batch];
PASSED vec3 lightDirection[batch];
PASSED float lightInverseRange[batch];
// A spot's inner and outer versine, exponent and gobo half width; an area light's half size and the sine and cosine of
// its spread; or a luminaire's range of gamma in radians.
PASSED vec4 lightShape[batch];
PASSED vec3 attenuation;

struct Light {
    vec3 position;
    mat3 axes; // Columns: across, up, direction.
    float inverseRange;
    vec4 shape;
};

Light lightOf(int i)
{
    mat3 axes = mat3(lightAcross[i], cross(lightAcross[i], lightDirection[i]), lightDirection[i]);
    return Light(lightPosition[i], axes, lightInverseRange[i], lightShape[i]);
}

uniform sampler2D gobo;
uniform sampler2D profile; // Candela, with gamma from 0 to π across and C from -π to π down.

struct Arrival {
    vec3 toLight;
    vec3 illuminance; // On a surface that faces the light, for each unit of weight.
};

float spotFalloff(Light light, Surface surface, vec3 outwards, float inverseDistance)
{
    vec2 cone = light.shape.xy;
    float angle = versine(outwards, light.axes[2]);
    float edge = coneEdge(angle, cone.x, cone.y);
    if (!luxView) {
        // An edge that is sharper than a pixel is spread over one. Lux stays exact at pixel centres.
        float limit = 3.0 * pixelSize(surface.depth) * inverseDistance * sqrt(2.0 * cone.y);
        float width = clamp(fwidth(angle), TINY, limit);
        edge = cone.y - cone.x < width ? saturate((cone.y - angle) / width + 0.5) : edge;
    }
    return edge * cosinePower(angle, light.shape.z);
}

vec3 goboFilter(Light light, vec3 outwards)
{
    vec2 at = goboCoordinates(outwards * light.axes, light.shape.w);
    vec4 texel = texture(gobo, at);
    return clamp(at, 0.0, 1.0) == at ? texel.rgb * texel.a : vec3(0.0);
}

float profileCandela(Light light, vec3 outwards)
{
    vec2 angles = photometricAngles(outwards * light.axes);
    vec2 size = vec2(textureSize(profile, 0));
    vec2 at = (vec2(angles.y / PI, angles.x / (2.0 * PI) + 0.5) * (size - 1.0) + 0.5) / size;
    return angles.y >= light.shape.x && angles.y <= light.shape.y ? textureLod(profile, at, 0.0).r : 0.0;
}

Arrival fromPoint(Light light, Surface surface)
{
    vec3 offset = light.position - surface.position;
    float squared = dot(offset, offset) + TINY;
    float inverse = inversesqrt(squared);
    vec3 toLight = offset * inverse;
    float falloff = inverse * inverse;
    if (classic && !isLuminaire)
        falloff = 1.0 / dot(attenuation, vec3(1.0, squared * inverse, squared));
    // Lights with a range are never batched.
    falloff *= isLuminaire ? profileCandela(light, -toLight)
               : batch > 1 ? 1.0
                           : rangeWindow(squared, light.inverseRange);
    if (isSpot)
        falloff *= spotFalloff(light, surface, -toLight, inverse);
    return Arrival(toLight, hasGobo ? falloff * goboFilter(light, -toLight) : vec3(falloff));
}

// How much of a pixel lies within a sharp edge that is `margin` metres beyond it. Lux stays exact at pixel centres.
float coveredPart(float margin, Surface surface)
{
    return luxView ? step(0.0, margin) : saturate(margin / pixelSize(surface.depth) + 0.5);
}

// A parallel beam, and classic shading's area light: a point light at the nearest point of the rectangle.
Arrival fromNearestPoint(Light light, Surface surface)
{
    vec3 local = (surface.position - light.position) * light.axes;
    vec2 halfSize = light.shape.xy;
    vec2 spread = light.shape.zw;
    float area = 4.0 * halfSize.x * halfSize.y;
    if (isBeam) {
        vec2 within = halfSize - abs(local.xy);
        float covered = coveredPart(min(within.x, within.y), surface);
        return Arrival(-light.axes[2], vec3(local.z > 0.0 ? covered / area : 0.0));
    }
    vec3 offset = vec3(local.xy - clamp(local.xy, -halfSize, halfSize), local.z);
    float squared = dot(offset, offset);
    vec3 outwards = offset * inversesqrt(squared + TINY);
    float illuminance = local.z > 0.0 ? 1.0 / (area + PI * squared * spread.x * spread.x) : 0.0;
    float margin = offset.z * spread.x - length(offset.xy) * spread.y;
    return Arrival(-(light.axes * outwards), vec3(illuminance * coveredPart(margin, surface)));
}

Arrival arrivalAt(Light light, Surface surface)
{
    if (isSun)
        return Arrival(-light.axes[2], vec3(1.0));
    return isArea ? fromNearestPoint(light, surface) : fromPoint(light, surface);
}
