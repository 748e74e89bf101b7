// glTF's metallic-roughness material (the specification's appendix B), with KHR_materials_specular's factor.

struct Finish {
    vec3 color;
    float roughness;
    float metallic;
    float specular;
};

// GGX's alpha, kept above zero so that a mirror still shows a point light.
SHARED float alphaOf(float roughness)
{
    return max(roughness * roughness, 0.002f);
}

SHARED float ggxDistribution(float cosHalf, float alpha)
{
    float cosSquared = cosHalf * cosHalf;
    float k = alpha / (max(1.0f - cosSquared, 0.0f) + alpha * alpha * cosSquared);
    return k * k * (1.0f / PI);
}

// Height-correlated Smith masking, divided by 4 (N·L) (N·V).
SHARED float smithVisibility(float cosLight, float cosView, float alpha)
{
    float a2 = alpha * alpha;
    return 0.5f / (cosLight * sqrt(a2 + (1.0f - a2) * cosView * cosView) +
                   cosView * sqrt(a2 + (1.0f - a2) * cosLight * cosLight) + 1e-7f);
}

// Schlick's (1 - V·H)^5.
SHARED float grazingWeight(float cosViewHalf)
{
    float m = saturate(1.0f - cosViewHalf);
    return (m * m) * (m * m) * m;
}

SHARED float coatReflectance(Finish finish, float grazing)
{
    return finish.specular * (0.04f + 0.96f * grazing);
}

// The diffuse BRDF: what the dielectric coat lets through.
SHARED vec3 diffuseTerm(Finish finish, float grazing)
{
    return finish.color * ((1.0f - finish.metallic) * (1.0f / PI) * (1.0f - coatReflectance(finish, grazing)));
}

SHARED vec3 fresnelTerm(Finish finish, float grazing)
{
    return finish.color * (finish.metallic * (1.0f - grazing)) +
           mix(coatReflectance(finish, grazing), grazing, finish.metallic);
}

SHARED vec3 brdfWithAlpha(Finish finish, float alpha, vec3 normal, vec3 toView, vec3 toLight)
{
    vec3 sum = toView + toLight;
    vec3 halfway = sum * inversesqrt(dot(sum, sum) + TINY);
    float grazing = grazingWeight(dot(toView, halfway));
    float lobe = ggxDistribution(dot(normal, halfway), alpha) *
                 smithVisibility(max(dot(normal, toLight), 0.0f), abs(dot(normal, toView)), alpha);
    return diffuseTerm(finish, grazing) + fresnelTerm(finish, grazing) * lobe;
}

// Luminance towards the viewer for each lux on the surface. All vectors are unit and point away from the surface.
SHARED vec3 physicalBrdf(Finish finish, vec3 normal, vec3 toView, vec3 toLight)
{
    return brdfWithAlpha(finish, alphaOf(finish.roughness), normal, toView, toLight);
}
