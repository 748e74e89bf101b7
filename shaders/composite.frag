// Adds the sums of light, ambient fill, glow and glass into the picture, linear or as on screen.

#include "display.glsl"
#include "surface.glsl"

uniform sampler2D bulk, total, remainder, edited, glow, veil, backdrop;
uniform ivec4 inUse; // Whether each of the first four holds anything; if not, it is tiny and black.
uniform vec3 ambient;
uniform float exposure;
uniform float scaleTop;
uniform int stride; // Metering reads only some of the pixels.

out vec4 color;

vec3 layerAt(ivec2 pixel)
{
    precise vec3 ledger = texelFetch(total, pixel * inUse.y, 0).rgb + texelFetch(remainder, pixel * inUse.z, 0).rgb;
    vec3 sum = max(ledger + texelFetch(bulk, pixel * inUse.x, 0).rgb, 0.0) + texelFetch(edited, pixel * inUse.w, 0).rgb;
    if (hasAmbient)
        sum += surfaceAt(pixel).finish.color * ambient * (1.0 / PI);
    if (hasGlow)
        sum += texelFetch(glow, pixel, 0).rgb;
    return sum;
}

void main()
{
    const vec3 toLuminance = vec3(0.2126, 0.7152, 0.0722);
    ivec2 pixel = ivec2(gl_FragCoord.xy) * stride + stride / 2;
    vec3 value = layerAt(pixel);
    if (hasGlass) {
        vec3 passed = texelFetch(veil, pixel, 0).rgb;
        vec3 glass = layerAt(pixel + ivec2(0, layerStride));
        value = luxView ? (dot(passed, toLuminance) < 0.5 ? glass : value) : value * passed + glass;
    }
    if (toScreen)
        value = inFalseColor ? falseColor(dot(value, toLuminance), scaleTop) : encodeSrgb(toneMap(value * exposure));
    if (hasBackdrop) {
        vec4 over = texelFetch(backdrop, pixel, 0);
        value = value * (1.0 - over.a) + over.rgb;
    }
    color = vec4(value, 1.0);
}
