// The share of the picture that `batch` lights of one kind give.

#include "panel.glsl"
#include "shadow.glsl"

uniform sampler2D shadowMaps[batch];
uniform sampler2D faceNormals;
uniform sampler2D shadowMask; // The square root of each pixel's visibility.

out vec4 share;

vec3 classicLuminance(Surface surface, vec3 toLight, float cosine)
{
    float shininess = exp2(surface.finish.roughness * shininessOctaves) - 1.0;
    float mirrored = max(dot(reflect(-toLight, surface.normal), surface.toView), TINY);
    return (surface.finish.color * cosine + surface.finish.specular * pow(mirrored, shininess)) * (1.0 / PI);
}

vec3 unshadowedShare(Light light, Surface surface)
{
    if (isArea && !isBeam && !classic)
        return panelShare(light, surface);
    Arrival arrival = arrivalAt(light, surface);
    float cosine = dot(surface.normal, arrival.toLight);
    vec3 response = vec3(cosine);
    if (!luxView)
        response = classic ? classicLuminance(surface, arrival.toLight, cosine)
                           : cosine * physicalBrdf(surface.finish, surface.normal, surface.toView, arrival.toLight);
    return cosine > 0.0 ? arrival.illuminance * response : vec3(0.0);
}

vec3 shadowedShare(int i, sampler2D map, Surface surface, vec3 lift)
{
    Light light = lightOf(i);
    float visibility = hasShadowMap ? shadowFactor(i, light, map, surface.position, lift) : 1.0;
    return lightWeight[i] * visibility * unshadowedShare(light, surface);
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Surface surface = surfaceAt(pixel);
    vec3 lift = liftOf(texelFetch(faceNormals, pixel, 0).xyz * 2.0 - 1.0, surface.toView);
    vec3 sum = vec3(0.0);
    EACH_IN_BATCH(sum += shadowedShare(i, shadowMaps[i], surface, lift));
    if (refined) {
        vec3 root = texelFetch(shadowMask, pixel, 0).rgb;
        sum *= root * root;
    }
    // One pixel that is not finite would stay in the running sum for good.
    bool isValid = surface.depth > 0.0 && abs(sum.r + sum.g + sum.b) < 1e30;
    share = vec4(isValid ? sum : vec3(0.0), 0.0);
}
