// The form of the surface cache: one 128-bit texel for each pixel, since fetches are the dear part of a light pass.

#include "material.glsl"

// Classic shading keeps log2(1 + shininess), over this, in place of roughness.
const float shininessOctaves = 17.0;

const vec3 colorSteps = vec3(2047.0, 2047.0, 1023.0);
const vec3 factorSteps = vec3(16383.0, 500.0, 200.0);
const vec3 largestFactors = vec3(1.0, 1.0, 2.5); // Glass reflects twice as much as a coat.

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

uvec2 packFinish(Finish finish)
{
    ivec3 color = ivec3(sqrt(clamp(finish.color, 0.0, 1.0)) * colorSteps + 0.5);
    ivec3 factors = ivec3(
        clamp(vec3(finish.roughness, finish.metallic, finish.specular), vec3(0.0), largestFactors) * factorSteps + 0.5);
    return uvec2(color.r | (color.g << 11) | (color.b << 22), factors.x | (factors.y << 14) | (factors.z << 23));
}

Finish unpackFinish(uvec2 bits)
{
    vec3 root = vec3(ivec3(bits.x & 2047u, (bits.x >> 11) & 2047u, bits.x >> 22)) * (1.0 / colorSteps);
    vec3 factors = vec3(ivec3(bits.y & 16383u, (bits.y >> 14) & 511u, bits.y >> 23)) * (1.0 / factorSteps);
    return Finish(root * root, factors.x, factors.y, factors.z);
}
