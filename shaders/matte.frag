// For a clear background: a pixel's alpha, and the same with glass counted in full. See Matte.

#include "surface.glsl"

out vec4 color;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 covered = vec2(depthAt(pixel) > 0.0 ? 1.0 : 0.0);
    if (hasGlass && covered.x == 0.0 && depthAt(pixel + ivec2(0, layerStride)) > 0.0)
        covered = vec2(1.0 - dot(texelFetch(glassTint, pixel, 0).rgb, vec3(0.2126, 0.7152, 0.0722)), 1.0);
    color = vec4(covered, 0.0, 1.0);
}
