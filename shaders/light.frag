// The share of the picture that `batch` lights of one form give.

#include "opening.glsl"
#include "panel.glsl"
#include "shadow.glsl"

uniform sampler2D shadowMaps[batch];
uniform sampler2D shadowMask;  // The square root of each pixel's visibility.
uniform sampler2D litSurfaces; // 0 where a limited light does not fall.

layout(location = 0) out vec4 share;
layout(location = 1) out vec4 fault; // 1 where the share is not a number. Only tests give it a target.

vec3 unshadowedShare(Light light, Surface surface)
{
    if (isFace && hasProfile)
        return openingShare(light, surface);
    if (isFace && !isParallel && !classic)
        return panelShare(light, surface);
    Arrival arrival = arrivalAt(light, surface);
    return arrival.illuminance * responseTo(surface, arrival.toLight, isSized ? arrival.angularRadius : 0.0, 1.0);
}

// `shade` is the colour that the surface scatters through from behind.
vec3 shadowedShare(int i, sampler2D map, Surface surface, vec3 lift, vec3 shade)
{
    Light light = lightOf(i);
    vec3 toLight = isParallel ? -light.axes[2] : light.position - surface.position;
    if (hasShades && shade != vec3(0.0) && dot(surface.normal, toLight) < 0.0) {
        surface =
            Surface(surface.depth, surface.position, -surface.toView, -surface.normal, Finish(shade, 1.0, 0.0, 0.0));
        lift = -lift;
    }
    float visibility = hasShadowMap ? shadowFactor(i, light, map, surface.position, lift) : 1.0;
    return lightWeight[i] * visibility * unshadowedShare(light, surface);
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Surface surface = surfaceAt(pixel);
    vec3 lift = liftOf(texelFetch(faceNormals, pixel, 0).xyz * 2.0 - 1.0, surface.toView);
    vec3 shade = hasShades ? texelFetch(shades, pixel, 0).rgb : vec3(0.0);
    vec3 sum = vec3(0.0);
    EACH_IN_BATCH(sum += shadowedShare(i, shadowMaps[i], surface, lift, shade * shade));
    if (refined) {
        vec3 root = texelFetch(shadowMask, pixel, 0).rgb;
        sum *= root * root;
    }
    if (isLimited)
        sum *= texelFetch(litSurfaces, pixel, 0).r;
    // One pixel that is not finite would stay in the running sum for good.
    bool isFinite = abs(sum.r + sum.g + sum.b) < 1e30;
    share = vec4(surface.depth > 0.0 && isFinite ? sum : vec3(0.0), 0.0);
    fault = vec4(surface.depth > 0.0 && !isFinite ? 1.0 : 0.0);
}
