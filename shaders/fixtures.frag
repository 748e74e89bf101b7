// The visible lights, with premultiplied alpha, to lay over the picture. See SeenFixtures.

#include "display.glsl"
#include "surface.glsl"

uniform sampler2D glows;  // The face's luminance, and the depth within which a surface hides the fixture.
uniform sampler2D covers; // The parts of the pixel that face and housing cover, and the housing's shade.
PASSED float housing;
PASSED vec3 exposure;
PASSED vec2 scale;
PASSED float stride;

out vec4 over;

vec3 shown(vec3 value)
{
    if (!toScreen)
        return value;
    return inFalseColor ? falseColor(dot(value, vec3(0.2126, 0.7152, 0.0722)), scale.x, scale.y)
                        : encodeSrgb(toneMap(value * exposure));
}

bool isBefore(ivec2 pixel, float depth)
{
    float surface = depthAt(pixel);
    return surface > 0.0 && surface < depth;
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy * stride);
    vec4 face = texelFetch(glows, pixel, 0);
    vec3 cover = isBefore(pixel, face.w) ? vec3(0.0) : texelFetch(covers, pixel, 0).rgb;
    vec3 through = vec3(1.0);
    if (hasGlass && isBefore(pixel + ivec2(0, layerStride), face.w))
        through = texelFetch(glassTint, pixel, 0).rgb;
    over = vec4(cover.x * shown(through * face.rgb) + cover.y * shown(through * (cover.z * housing)),
                min(cover.x + cover.y, 1.0));
}
