// A material's factors and textures at one fragment of a mesh.

#include "material.glsl"

in vec3 position;
in vec3 vertexNormal;
in vec2 uv;
in vec4 vertexColor;

uniform vec4 baseColor;
uniform float roughness;
uniform float metallic;
uniform float specular;
uniform float transmission;
uniform float shininess; // Negative where it follows roughness.
uniform float shade;     // Diffuse transmission.
uniform vec3 shadeColor;
uniform float alphaCutoff;
uniform float normalScale;
uniform vec3 emissive;
uniform float perspective;

uniform sampler2D colorMap, finishMap, normalMap, emissiveMap, transmissionMap, shadeMap, shadeColorMap;
uniform mat3 colorMapping, finishMapping, normalMapping, emissiveMapping, transmissionMapping, shadeMapping,
    shadeColorMapping;

vec2 mapped(mat3 mapping)
{
    return (mapping * vec3(uv, 1.0)).xy;
}

vec4 paintedColor()
{
    vec4 color = baseColor;
    if (hasVertexColors)
        color *= vertexColor;
    if (hasColorMap)
        color *= texture(colorMap, mapped(colorMapping));
    if (isCutOut && color.a < alphaCutoff)
        discard;
    return vec4(color.rgb, isBlended ? color.a : 1.0);
}

Finish paintedFinish(vec3 color)
{
    vec3 factors = hasFinishMap ? texture(finishMap, mapped(finishMapping)).rgb : vec3(1.0);
    return Finish(color, roughness * factors.g, metallic * factors.b, specular);
}

// The part that is glass.
float paintedGlass(Finish finish)
{
    return transmission * (1.0 - finish.metallic) *
           (hasTransmissionMap ? texture(transmissionMap, mapped(transmissionMapping)).r : 1.0);
}

float viewCosine(vec3 normal)
{
    return min(abs(dot(normal, normalize(mix(vec3(0.0, 0.0, -1.0), position, perspective)))), 1.0);
}
