// Anti-aliasing: blends each pixel with the neighbours whose surfaces cover part of it.

#include "burnt.glsl"

uniform sampler2D picture;
// The fifteenths that belong to the left, right, upper and lower neighbours, in the bytes' upper halves. The lowest bit
// is set on the edges of surfaces.
uniform sampler2D coverage;

out vec4 color;

// Screen colours are squared, which is near enough to linear for blending.
vec3 valueAt(ivec2 pixel)
{
    vec3 value = texelFetch(picture, pixel, 0).rgb;
    return toScreen ? value * value : value;
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 before = max(pixel - 1, 0);
    ivec2 after = min(pixel + 1, textureSize(picture, 0) - 1);
    vec3 own = valueAt(pixel);
    vec3 left = valueAt(ivec2(before.x, pixel.y));
    vec3 right = valueAt(ivec2(after.x, pixel.y));
    vec3 above = valueAt(ivec2(pixel.x, before.y));
    vec3 below = valueAt(ivec2(pixel.x, after.y));
    ivec4 bytes = ivec4(texelFetch(coverage, pixel, 0) * 255.0 + 0.5);
    vec4 parts = vec4(bytes >> 4) * (1.0 / 15.0);
    if (toScreen && (bytes.x & 1) == 0)
        parts = burntEdgeParts(own, left, right, above, below).xxyy;
    vec3 sum = max(1.0 - dot(parts, vec4(1.0)), 0.0) * own + parts.x * left + parts.y * right + parts.z * above +
               parts.w * below;
    color = vec4(toScreen ? sqrt(sum) : sum, 1.0);
}
