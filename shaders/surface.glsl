// The cache of visible surfaces: one 128-bit texel for each pixel, since fetches are the dear part of a light pass.
// A scene with glass has a second layer, the nearest translucent surface, `layerStride` rows further on.

#include "material.glsl"

uniform usampler2D surfaces;
uniform int layerStride;
uniform vec4 pixelToPlane; // Scale and offset from a pixel to the camera's image plane.
uniform float perspective; // 1, or 0 for an orthographic camera.

// In camera space.
struct Surface {
    float depth; // 0 where there is none.
    vec3 position;
    vec3 toView;
    vec3 normal;
    Finish finish; // Classic shading keeps its encoded shininess in `roughness`.
};

const float shininessOctaves = 17.0;

// An octahedral map with an odd number of steps, so that the axes are exact.
uint packNormal(vec3 normal)
{
    vec3 n = normal / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    vec2 folded = (1.0 - abs(n.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(n.xy, vec2(0.0)));
    ivec2 steps = ivec2((n.z < 0.0 ? folded : n.xy) * 32767.0 + 32767.5);
    return uint(steps.x | (steps.y << 16));
}

vec3 unpackNormal(uint bits)
{
    vec2 p = vec2(ivec2(bits & 0xFFFFu, bits >> 16)) * (1.0 / 32767.0) - 1.0;
    float z = 1.0 - abs(p.x) - abs(p.y);
    float fold = max(-z, 0.0);
    return normalize(vec3(p + mix(vec2(-fold), vec2(fold), lessThan(p, vec2(0.0))), z));
}

uvec4 packSurface(float depth, vec3 normal, Finish finish)
{
    ivec3 color = ivec3(sqrt(clamp(finish.color, 0.0, 1.0)) * vec3(2047.0, 2047.0, 1023.0) + 0.5);
    vec3 factors = clamp(vec3(finish.roughness, finish.metallic, finish.specular), 0.0, 1.0);
    ivec3 steps = ivec3(factors * vec3(16383.0, 500.0, 500.0) + 0.5);
    return uvec4(floatBitsToUint(depth), packNormal(normal), color.r | (color.g << 11) | (color.b << 22),
                 steps.x | (steps.y << 14) | (steps.z << 23));
}

float depthAt(ivec2 pixel)
{
    return uintBitsToFloat(texelFetch(surfaces, pixel, 0).x);
}

// Where the pixel's centre lies on the image plane.
vec2 planePoint(ivec2 pixel)
{
    return vec2(pixel.x, pixel.y >= layerStride ? pixel.y - layerStride : pixel.y) * pixelToPlane.xy + pixelToPlane.zw;
}

Surface surfaceAt(ivec2 pixel)
{
    uvec4 bits = texelFetch(surfaces, pixel, 0);
    vec2 plane = planePoint(pixel);
    vec3 root =
        vec3(ivec3(bits.z & 2047u, (bits.z >> 11) & 2047u, bits.z >> 22)) * (1.0 / vec3(2047.0, 2047.0, 1023.0));
    vec3 factors =
        vec3(ivec3(bits.w & 16383u, (bits.w >> 14) & 511u, bits.w >> 23)) * (1.0 / vec3(16383.0, 500.0, 500.0));

    Surface surface;
    surface.depth = uintBitsToFloat(bits.x);
    surface.position = vec3(plane * (surface.depth * perspective + (1.0 - perspective)), -surface.depth);
    surface.toView = normalize(vec3(-perspective * plane, 1.0));
    surface.normal = unpackNormal(bits.y);
    surface.finish = Finish(root * root, factors.x, factors.y, factors.z);
    return surface;
}

// The width of a pixel at that depth, in metres.
float pixelSize(float depth)
{
    return pixelToPlane.x * (depth * perspective + (1.0 - perspective));
}
