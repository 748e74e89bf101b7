// The nearest and furthest surface in each strip of a tile and its sharpest highlight, which decide what a light must
// draw there.

#include "surface.glsl"

out vec4 bounds;

void main()
{
    ivec2 first = ivec2(gl_FragCoord.xy) * ivec2(tileSize / tileStrips, tileSize);
    float nearest = 1e30;
    float furthest = 0.0;
    float smoothest = 1.0;
    for (int y = 0; y < tileSize; ++y) {
        for (int x = 0; x < tileSize / tileStrips; ++x) {
            Surface surface = surfaceAt(first + ivec2(x, y));
            nearest = surface.depth > 0.0 ? min(nearest, surface.depth) : nearest;
            furthest = max(furthest, surface.depth);
            smoothest = surface.depth > 0.0 ? min(smoothest, surface.finish.roughness) : smoothest;
        }
    }
    bounds = vec4(nearest, furthest, distantLimit(smoothest), 0.0);
}
