// Measures each strip of a tile, which decides what a light must draw there. See TileMeasure.

#include "surface.glsl"

out uvec4 measure;

void main()
{
    const ivec2 strip = ivec2(tileSize / tileStrips, tileSize);
    ivec2 first = ivec2(gl_FragCoord.xy) * strip;
    float nearest = 1e30;
    float furthest = 0.0;
    float smoothest = 1.0;
    uint slices = 0u;
    for (int y = 0; y < strip.y; ++y) {
        for (int x = 0; x < strip.x; ++x) {
            Surface surface = surfaceAt(first + ivec2(x, y));
            bool exists = surface.depth > 0.0;
            nearest = exists ? min(nearest, surface.depth) : nearest;
            furthest = max(furthest, surface.depth);
            smoothest = exists ? min(smoothest, surface.finish.roughness) : smoothest;
            slices |= exists ? 1u << ((floatBitsToUint(surface.depth) >> sliceShift) & 31u) : 0u;
        }
    }
    measure = uvec4(floatBitsToUint(vec3(nearest, furthest, distantLimit(smoothest))), slices);
}
