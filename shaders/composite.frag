// Adds the sums of light, traced light, ambient fill, glow, sky, glass and haze into the picture, linear or as on
// screen.

#include "display.glsl"
#include "haze.glsl"
#include "sums.glsl"
#include "traced.glsl"

uniform sampler2D backdrop;
uniform sampler2D sky;
uniform sampler2D haze;  // Its luminance, and the depth of the surface behind it.
PASSED vec3 hazePlacing; // The last node, and the nodes to a pixel.
PASSED vec3 ambient;
PASSED vec3 exposure;
PASSED vec2 scale;   // False colour's top and decades.
PASSED float stride; // Metering reads only some of the pixels.

out vec4 color;

vec3 layerAt(ivec2 pixel)
{
    vec3 sum = max(sumAt(pixel), 0.0);
    if (hasTraced && showsDiffuse)
        sum += tracedLight(pixel, surfaceAt(pixel));
    if (hasAmbient)
        sum += surfaceAt(pixel).finish.color * ambient * (1.0 / PI);
    if (hasGlow)
        sum += texelFetch(glow, pixel, 0).rgb;
    return sum;
}

vec3 hazeAt(ivec2 pixel)
{
    vec2 at = max((vec2(pixel) + 0.5) * hazePlacing.z - 0.5, 0.0);
    vec2 first = floor(at);
    float depth = depthAt(pixel);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 corner = vec2(i & 1, i >> 1);
        vec4 node = texelFetch(haze, ivec2(min(first + corner, hazePlacing.xy)), 0);
        sum += hazeWeight(at - first, corner, depth, node.w) * vec4(node.rgb, 1.0);
    }
    return sum.rgb / sum.w;
}

// As on screen: dim, cool and without shadows, so that it is not taken for any light of the scene's.
vec3 workLightAt(ivec2 pixel)
{
    Surface surface = surfaceAt(pixel);
    float shade = 0.52 + 0.3 * dot(surface.normal, surface.toView) + 0.3 * dot(surface.normal, vec3(-0.55, 0.8, 0.2));
    float tone = 0.55 + 0.45 * sqrt(dot(surface.finish.color, vec3(1.0 / 3.0)));
    return surface.depth > 0.0 ? vec3(0.34, 0.39, 0.47) * (shade * tone) : vec3(0.0);
}

void main()
{
    const vec3 toLuminance = vec3(0.2126, 0.7152, 0.0722);
    ivec2 pixel = ivec2(gl_FragCoord.xy * stride);
    vec3 value = layerAt(pixel);
    if (hasSky)
        value += texelFetch(sky, pixel, 0).rgb;
    vec3 through = vec3(1.0);
    if (hasGlass) {
        through = texelFetch(glassTint, pixel, 0).rgb;
        ivec2 glassPixel = pixel + ivec2(0, layerStride);
        vec3 glass = layerAt(glassPixel);
        if (hasAmbient) {
            // Clear glass has no colour to take the fill, and would have no outline without mirroring some.
            Surface surface = surfaceAt(glassPixel);
            glass += ambient * (1.0 / PI) *
                     coatReflectance(surface.finish, grazingWeight(dot(surface.normal, surface.toView)));
        }
        value = luxView ? (dot(through, toLuminance) < 0.5 ? glass : value) : value * through + glass;
    }
    if (hasHaze)
        value += hazeAt(pixel);
    if (toScreen)
        value = inFalseColor ? falseColor(dot(value, toLuminance), scale.x, scale.y)
                             : encodeSrgb(toneMap(value * exposure));
    if (hasWorkLight)
        value = max(value, workLightAt(pixel) * mix(through, vec3(1.0), 0.5));
    if (hasBackdrop) {
        vec4 over = texelFetch(backdrop, pixel, 0);
        if (depthAt(pixel) == 0.0 && !hasSky) // The editor's own background is only added, so that glass still shows.
            over.rgb += (1.0 - over.a) * mix(vec3(0.115, 0.122, 0.140), vec3(0.070, 0.074, 0.086),
                                             float(pixel.y) / float(textureSize(backdrop, 0).y));
        if (inFalseColor && !hasSky && depthAt(pixel) == 0.0 && through == vec3(1.0))
            value = vec3(0.0);
        value = value * (1.0 - over.a) + over.rgb * through;
    }
    // Less than half a step of noise hides the bands in a slow gradient, and leaves black as it is.
    if (toScreen)
        value += (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) * (0.95 / 255.0);
    color = vec4(value, 1.0);
}
