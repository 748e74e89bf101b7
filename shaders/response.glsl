// What a surface makes of light from one direction.

#include "surface.glsl"

vec3 classicLuminance(Surface surface, vec3 toLight, float cosine)
{
    float shininess = exp2(surface.finish.roughness * shininessOctaves) - 1.0;
    float mirrored = max(dot(reflect(-toLight, surface.normal), surface.toView), TINY);
    return (surface.finish.color * cosine + surface.finish.specular * pow(mirrored, shininess)) * (1.0 / PI);
}

vec3 diffuseTerm(Surface surface, float cosLight)
{
    vec2 weights = diffuseWeights(surface.finish, abs(dot(surface.normal, surface.toView)));
    return surface.finish.color * diffuseFactor(surface.finish, weights, saturate(cosLight));
}

// Luminance, or illuminance in the lux view, for each lux on a surface that faces the light. `gloss` scales highlights.
vec3 responseTo(Surface surface, vec3 toLight, float angularRadius, float gloss)
{
    float cosine = dot(surface.normal, toLight);
    vec3 response = vec3(cosine);
    if (!luxView && classic)
        response = classicLuminance(surface, toLight, cosine);
    if (!luxView && !classic)
        response *=
            diffuseTerm(surface, cosine) + gloss * glossTerm(surface.finish, alphaOf(surface.finish.roughness),
                                                             surface.normal, surface.toView, toLight, angularRadius);
    return cosine > 0.0 ? response : vec3(0.0);
}
