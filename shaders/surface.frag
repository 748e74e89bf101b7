// Fills the cache of visible surfaces.

#include "paint.glsl"

#include "glass.glsl"
#include "packing.glsl"

layout(location = 0) out uvec4 packedSurface;
layout(location = 1) out vec4 packedFaceNormal;
layout(location = 2) out vec4 glow;
layout(location = 3) out vec4 packedShade;

// Tangents come from the texture coordinates' gradients. glTF's v runs down the image, and its green points up.
vec3 bumped(vec3 normal, float side)
{
    vec2 at = mapped(normalMapping);
    vec2 dx = dFdx(at);
    vec2 dy = dFdy(at);
    float handedness = dx.x * dy.y - dx.y * dy.x < 0.0 ? -1.0 : 1.0;
    vec3 alongU = handedness * (dFdx(position) * dy.y - dFdy(position) * dx.y);
    vec3 alongV = handedness * (dFdy(position) * dx.x - dFdx(position) * dy.x);
    alongU -= normal * dot(normal, alongU);
    alongV -= normal * dot(normal, alongV);
    vec3 bump = texture(normalMap, at).xyz * 2.0 - 1.0;
    vec3 lean = bump.x * alongU * inversesqrt(dot(alongU, alongU) + TINY) -
                bump.y * alongV * inversesqrt(dot(alongV, alongV) + TINY);
    return normalize(side * normalScale * lean + max(bump.z, 1e-3) * normal);
}

void main()
{
    vec3 faceNormal = normalize(cross(normalize(dFdx(position)), dFdy(position)));
    faceNormal = faceforward(faceNormal, mix(vec3(0.0, 0.0, -1.0), position, perspective), faceNormal);
    float side = dot(vertexNormal, faceNormal) < 0.0 ? -1.0 : 1.0;
    vec3 normal = side * normalize(vertexNormal);
    if (hasNormalMap)
        normal = bumped(normal, side);

    vec4 color = paintedColor();
    Finish finish = paintedFinish(color.rgb);
    float glass = isTranslucent ? paintedGlass(finish) : 0.0;
    if (isTranslucent) {
        if (color.a < 0.004)
            discard;
        finish = seenFinish(finish, color.a, glass, viewCosine(normal));
    }
    packedShade = vec4(0.0);
    if (isShade) {
        float part = shade * (1.0 - finish.metallic) * (hasShadeMap ? texture(shadeMap, mapped(shadeMapping)).a : 1.0);
        vec3 tint = shadeColor * (hasShadeColorMap ? texture(shadeColorMap, mapped(shadeColorMapping)).rgb : vec3(1.0));
        float uncoated = max(1.0 - finish.specular * coatAlbedo(viewCosine(normal), alphaOf(finish.roughness)), 0.0);
        packedShade.rgb = sqrt(tint * (part * uncoated * color.a * (1.0 - glass)));
        finish.color *= 1.0 - part;
    }
    if (classic) {
        float exponent = shininess < 0.0 ? shininessOf(alphaOf(finish.roughness)) : shininess;
        finish.roughness = log2(1.0 + exponent) / shininessOctaves;
    }

    packedSurface = uvec4(floatBitsToUint(-position.z), packNormal(normal), packFinish(finish));
    packedFaceNormal = vec4(0.5 * faceNormal + 0.5, 1.0);
    glow = vec4(emissive * color.a, 1.0);
    if (hasEmissiveMap)
        glow.rgb *= texture(emissiveMap, mapped(emissiveMapping)).rgb;
}
