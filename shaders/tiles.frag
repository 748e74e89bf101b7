// The nearest and furthest surface of each tile, which decide the tiles that a light can reach.

#include "surface.glsl"

out vec4 depthRange;

void main()
{
    ivec2 first = ivec2(gl_FragCoord.xy) * tileSize;
    float nearest = 1e30;
    float furthest = 0.0;
    for (int y = 0; y < tileSize; ++y) {
        for (int x = 0; x < tileSize; ++x) {
            float depth = depthAt(first + ivec2(x, y));
            nearest = depth > 0.0 ? min(nearest, depth) : nearest;
            furthest = max(furthest, depth);
        }
    }
    depthRange = vec4(nearest, furthest, 0.0, 0.0);
}
