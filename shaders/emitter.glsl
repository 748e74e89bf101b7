// A light as the shaders see it, and what arrives from one that shines along a single direction. The switches and
// values come from light_form.cpp.

#include "area.glsl"
#include "face.glsl"
#include "falloff.glsl"
#include "modifiers.glsl"
#include "surface.glsl"

#include "classic.glsl"

// In camera space. A sun is only its direction, the opposite of the vector towards it; its position serves its shadows.
PASSED vec3 lightWeight[batch];
PASSED vec3 lightPosition[batch];
PASSED vec3 lightAcross[batch];
PASSED vec3 lightDirection[batch];
// A face's half size; a tube's half length and radius; a sphere's radius and inverse range; or a sun's angular radius.
PASSED vec2 lightBody[batch];
// A cone's inner and outer versine, exponent and gobo half width; a spread's sine and cosine, and a tube's half arc; or
// a profile's range of gamma, and the angle of its cells.
PASSED vec4 lightShape[batch];
PASSED vec3 attenuation;
PASSED float distantScale; // On distantLimit(); the refined picture is stricter.

struct Light {
    vec3 position;
    mat3 axes; // Columns: across, up, direction.
    vec2 body;
    vec4 shape;
};

Light lightOf(int i)
{
    mat3 axes = mat3(lightAcross[i], cross(lightAcross[i], lightDirection[i]), lightDirection[i]);
    return Light(lightPosition[i], axes, lightBody[i], lightShape[i]);
}

Face faceOf(Light light, Surface surface)
{
    vec3 toLight = light.position - surface.position;
    return isTube ? tubeFace(toLight, light.axes, light.body.x, light.body.y, light.shape.z)
                  : flatFace(toLight, light.axes, light.body);
}

// A face has a form for where it looks large and one for where it looks small. This blends between them, so that each
// can be drawn on just the tiles that need it. `seen` is its half size in radians.
float nearnessAt(vec2 seen, Surface surface)
{
    seen *= 1.0 / (distantScale * distantLimit(surface.finish.roughness));
    return saturate(2.0 * (isRound ? max(seen.x * seen.x, seen.y * seen.y) : dot(seen, seen)) - 2.0);
}

float nearnessOf(Light light, Surface surface)
{
    vec3 offset = light.position - surface.position;
    return nearnessAt(light.body * inversesqrt(dot(offset, offset) + TINY), surface);
}

uniform sampler2D gobo;
uniform sampler2D profile; // Candela, with gamma from 0 to π across and C from -π to π down.

uniform sampler2D faceSums; // See FaceImage::sums().
uniform vec4 baffle;        // Its gain, the grid's depth, and the doors' sharpness.
uniform vec4 doors;

// `outwards` is along the light's axes.
float bafflePassing(vec3 outwards)
{
    return (hasGrid ? baffle.x * gridPassing(outwards, baffle.y) : 1.0) *
           (hasDoors ? doorsPassing(outwards, doors, baffle.zw) : 1.0);
}

// As FaceImage::meanOver(), round a point of the face.
vec3 meanGlow(Face face, vec2 point, vec2 halfSize)
{
    float corners = float(textureSize(faceSums, 0).x);
    vec2 middle = clamp(imageCoordinates(face, point), 0.0, 1.0);
    vec2 reach = max(0.5 * halfSize / face.halfSize, 0.5 / (corners - 1.0));
    vec4 box = clamp(vec4(middle - reach, middle + reach), 0.0, 1.0);
    vec4 at = (box * (corners - 1.0) + 0.5) / corners;
    vec4 sum = (textureLod(faceSums, at.zw, 0.0) - textureLod(faceSums, at.xw, 0.0)) -
               (textureLod(faceSums, at.zy, 0.0) - textureLod(faceSums, at.xy, 0.0));
    return max(sum.rgb, 0.0) / ((box.z - box.x) * (box.w - box.y));
}

struct Arrival {
    vec3 toLight;
    vec3 illuminance; // On a surface that faces the light, for each unit of weight.
    float angularRadius;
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

// `outwards` is along the light's axes.
float profileCandela(Light light, vec3 outwards)
{
    vec2 angles = photometricAngles(outwards);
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
    if (classic && !hasProfile)
        falloff = attenuationAt(attenuation, squared * inverse);
    // Lights with a range are never batched.
    falloff *= hasProfile  ? profileCandela(light, -toLight * light.axes)
               : batch > 1 ? 1.0
                           : rangeWindow(squared, light.body.y);
    if (hasCone)
        falloff *= spotFalloff(light, surface, -toLight, inverse);
    falloff *= bafflePassing(-toLight * light.axes);
    return Arrival(toLight, hasGobo ? falloff * goboFilter(light, -toLight) : vec3(falloff),
                   min(light.body.x * inverse, 1.0));
}

// How much of a pixel lies within a sharp edge that is `margin` metres beyond it. Lux stays exact at pixel centres.
float coveredPart(float margin, Surface surface)
{
    return luxView ? step(0.0, margin) : saturate(margin / pixelSize(surface.depth) + 0.5);
}

// A parallel beam, and classic shading's area light: a point light at the nearest point of the face.
Arrival fromNearestPoint(Light light, Surface surface)
{
    Face face = faceOf(light, surface);
    vec2 foot = -face.centre.xy;
    vec2 halfSize = face.halfSize;
    float height = face.centre.z;
    float area = areaOf(halfSize, isRound);
    float outwards = length(foot / halfSize);
    if (isParallel) {
        vec2 within = isRound ? (1.0 - outwards) * halfSize : halfSize - abs(foot);
        float covered = coveredPart(min(within.x, within.y), surface);
        vec3 glow = hasImage ? meanGlow(face, vec2(0.0), vec2(0.0)) : vec3(1.0);
        return Arrival(face.axes[2], glow * (height > 0.0 ? covered / area : 0.0), 0.0);
    }
    vec2 spread = light.shape.xy;
    vec3 way = wayToNearestPoint(face, isRound);
    float illuminance = nearestPointLux(face, area, way, spread.x) * bafflePassing(vec3(-way.xy, way.z)) *
                        coveredPart(spreadMargin(way, spread), surface);
    return Arrival(face.axes * way * inversesqrt(dot(way, way) + TINY), vec3(illuminance), 0.0);
}

Arrival arrivalAt(Light light, Surface surface)
{
    if (isDistant)
        return Arrival(-light.axes[2], vec3(1.0), light.body.x);
    return isFace ? fromNearestPoint(light, surface) : fromPoint(light, surface);
}
