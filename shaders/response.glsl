// What a surface makes of light from one direction.

#include "emitter.glsl"

PASSED vec2 terms; // 1 or 0 for classic shading's diffuse and specular, so that each can be shown alone.

vec3 classicLuminance(Surface surface, vec3 toLight, float cosine)
{
    float shininess = exp2(surface.finish.roughness * shininessOctaves) - 1.0;
    float mirrored = mirroredCosine(surface.normal, surface.toView, toLight);
    return terms.x * phongDiffuse(surface.finish.color, cosine) +
           terms.y * phongSpecular(surface.finish.specular, mirrored, shininess);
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
