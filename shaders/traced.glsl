// Spreads the light that was traced on a grid over the pixels between its points, along surfaces and not across edges.

#include "surface.glsl"

#include "surroundings.glsl"

// A texel has its RGB as the upper halves of three floats, and then its surface's plane in camera space.
uniform usampler2D tracedLux;
uniform usampler2D tracedMirrors;
PASSED vec4 luxPlacing; // The scale and offset from a pixel to the grid, and a cell's width in pixels.
PASSED vec4 mirrorPlacing;

vec4 weighedTexel(usampler2D map, ivec2 place, Surface surface, float perCell)
{
    uvec4 bits = texelFetch(map, place, 0);
    vec3 normal = vec3(ivec3(bits.z << 22, bits.z << 12, bits.z << 2) >> 22) * (1.0 / 511.0);
    float apart = (dot(normal, surface.position) - uintBitsToFloat(bits.w)) * perCell;
    float facing = max(0.5 * dot(normal, surface.normal) + 0.5, 0.0);
    facing *= facing;
    facing *= facing;
    float likeness = facing * facing / (1.0 + 9.0 * apart * apart);
    return vec4(uintBitsToFloat(uvec3(bits.x << 16, bits.x & 0xFFFF0000u, bits.y)), 1.0) *
           (bits.z == 0u ? 0.0 : likeness * likeness + 1e-9);
}

// In w, how well the points match. The map has a border of two empty points.
vec4 tracedAt(usampler2D map, vec4 placing, ivec2 pixel, Surface surface)
{
    vec2 at = vec2(pixel.x, float(pixel.y) >= layerStride ? float(pixel.y) - layerStride : float(pixel.y));
    at = clamp(at * placing.x + placing.yz, vec2(1.0), vec2(textureSize(map, 0)) - 2.01);
    ivec2 first = ivec2(at);
    vec2 f = at - vec2(first);
    float perCell = 1.0 / (placing.w * pixelSize(surface.depth) + TINY);
    vec4 sum = vec4(0.0);
    if (searchesWide) {
        // The outer points count only for a sliver of surface that the inner four have missed.
        for (int y = -1; y <= 2; ++y) {
            for (int x = -1; x <= 2; ++x) {
                vec2 apart = abs(vec2(x, y) - f);
                vec2 near = max(1.0 - apart, 0.0) + 0.03 * (2.01 - apart);
                sum += near.x * near.y * weighedTexel(map, first + ivec2(x, y), surface, perCell);
            }
        }
    } else {
        f = clamp(f, 0.02, 0.98);
        sum = mix(mix(weighedTexel(map, first, surface, perCell),
                      weighedTexel(map, first + ivec2(1, 0), surface, perCell), f.x),
                  mix(weighedTexel(map, first + ivec2(0, 1), surface, perCell),
                      weighedTexel(map, first + ivec2(1, 1), surface, perCell), f.x),
                  f.y);
    }
    return vec4(sum.rgb / (sum.w + 1e-30), sum.w);
}

// Luminance, or illuminance in the lux view.
vec3 tracedLight(ivec2 pixel, Surface surface)
{
    vec3 lux = tracedAt(tracedLux, luxPlacing, pixel, surface).rgb;
    vec3 around = lux * (1.0 / PI);
    if (classic && !luxView)
        return surface.depth > 0.0 ? surface.finish.color * around : vec3(0.0);
    vec3 mirrored = around;
    if (hasMirrors) {
        vec4 found = tracedAt(tracedMirrors, mirrorPlacing, pixel, surface);
        mirrored = showsSurroundings(surface.finish) && found.w > 1e-7 ? found.rgb : around;
    }
    float cosView = abs(dot(surface.normal, surface.toView));
    vec3 value =
        luxView ? lux
                : diffuseAlbedo(surface.finish, cosView) * around + glossAlbedo(surface.finish, cosView) * mirrored;
    return surface.depth > 0.0 ? value : vec3(0.0);
}
