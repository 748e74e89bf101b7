// A material's factors and textures at one fragment of a mesh.

in vec3 position;
in vec3 vertexNormal;
in vec2 uv;
in vec4 vertexColor;

uniform vec4 baseColor;
uniform float roughness;
uniform float metallic;
uniform float specular;
uniform float transmission;
uniform float alphaCutoff;
uniform float normalScale;
uniform vec3 emissive;

uniform sampler2D colorMap, finishMap, normalMap, emissiveMap, transmissionMap;
uniform mat3 colorMapping, finishMapping, normalMapping, emissiveMapping, transmissionMapping;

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

float paintedTransmission()
{
    return hasTransmissionMap ? transmission * texture(transmissionMap, mapped(transmissionMapping)).r : transmission;
}
