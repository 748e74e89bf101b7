// Looks a surface up in a light's shadow map: an atlas of square faces along the light's own axes.

#include "emitter.glsl"

PASSED vec2 shadowDepthTerms[batch]; // Depth is x + y / distance; for a sun, x + y · distance.
PASSED float shadowSetback[batch];   // How far behind the light the map's apex is.
PASSED float shadowZoom[batch];      // To -1..1 on a face: from a tangent or, for a sun, from metres.
PASSED float shadowResolution[batch];
PASSED float shadowTexel[batch]; // Its width for each metre of distance; a sun's, in metres.

// How far a receiver moves before the lookup, which is the only bias. It is in texels, so it suits every scale of
// scene. Filtering reaches √2 texels across a slope and a simplified caster strays by half of one; the step towards the
// viewer leaves a corner on the side that is seen.
vec3 liftOf(vec3 faceNormal, vec3 toView)
{
    return 1.8 * faceNormal + toView;
}

// `at` is in texels. `texelDepth` is the change of depth over one texel's width of distance.
float filteredVisibility(sampler2D map, vec2 at, vec2 toAtlas, float depth, float texelDepth)
{
    vec2 corner = floor(at + 0.5);
    vec2 f = at + 0.5 - corner;
    vec4 casters = textureGather(map, corner * toAtlas);
    vec4 weights = vec4(1.0 - f.x, f.x, f.x, 1.0 - f.x) * vec4(f.y, f.y, 1.0 - f.y, 1.0 - f.y);
    // Four texels of one surface give its depth between them. Filtering would let light in under a thin wall.
    vec2 diagonals = abs(casters.xy - casters.zw);
    bool isOneSurface = max(diagonals.x, diagonals.y) < 6.0 * texelDepth;
    float crease = abs(casters.x + casters.z - casters.y - casters.w);
    return isOneSurface ? step(depth, dot(casters, weights) - 0.5 * crease) : dot(step(depth, casters), weights);
}

// Written as the light passes write it, so that the compiler shares their square root.
float distanceOf(vec3 offset)
{
    float squared = dot(offset, offset) + TINY;
    return squared * inversesqrt(squared);
}

float shadowFactor(int i, Light light, sampler2D map, vec3 position, vec3 lift)
{
    vec3 offset = position - light.position;
    float resolution = shadowResolution[i];
    float zoom = shadowZoom[i];
    float texel = shadowTexel[i];
    vec2 terms = shadowDepthTerms[i];
    vec2 face = vec2(0.0);
    vec2 toAtlas = (0.5 * texel * zoom) * (hasCubeMap ? 1.0 / vec2(3.0, 2.0) : vec2(1.0));
    vec2 onFace;
    float depth;
    float texelDepth;
    if (isDistant) {
        vec3 point = offset * light.axes;
        // A sun may have a second, finer face: `shape` is its offset and scale, or zero.
        vec2 fine = (point.xy * zoom - light.shape.xy) * light.shape.z;
        bool isFine = light.shape.z > 0.0 && max(abs(fine.x), abs(fine.y)) < 0.99;
        texel /= isFine ? light.shape.z : 1.0;
        point += (lift * light.axes) * texel;
        face.x = isFine ? 1.0 : 0.0;
        toAtlas.x *= light.shape.z > 0.0 ? 0.5 : 1.0;
        onFace = isFine ? (point.xy * zoom - light.shape.xy) * light.shape.z : point.xy * zoom;
        depth = terms.x + terms.y * point.z;
        texelDepth = terms.y * texel;
    } else {
        float setback = isFace || hasProfile || hasCone ? shadowSetback[i] : 0.0;
        float distance = hasCubeMap ? distanceOf(light.position - position) : dot(offset, light.axes[2]) + setback;
        vec3 point = (offset + lift * (texel * distance)) * light.axes + vec3(0.0, 0.0, setback);
        if (hasCubeMap) {
            vec3 size = abs(point);
            bool alongX = size.x >= max(size.y, size.z);
            bool alongY = !alongX && size.y >= size.z;
            point = alongX ? point.yzx : alongY ? point.zxy : point;
            face = vec2(alongX ? 0.0 : alongY ? 1.0 : 2.0, point.z < 0.0 ? 1.0 : 0.0);
        }
        float inverse = 1.0 / (abs(point.z) + TINY);
        onFace = point.xy * (zoom * inverse);
        depth = terms.x + terms.y * inverse;
        texelDepth = -terms.y * inverse * texel;
    }
    return filteredVisibility(map, (face + 0.5 + 0.5 * onFace) * resolution, toAtlas, depth, texelDepth);
}
