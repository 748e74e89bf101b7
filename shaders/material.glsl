// glTF's metallic-roughness material, with KHR_materials_specular's factor. Its gloss is the specification's (appendix
// B). Its diffuse light is what the gloss leaves at both angles, so that a white surface neither makes light nor loses
// any (Kelemen and Szirmay-Kalos 2001; for metal, Kulla and Conty 2017).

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

// The Phong exponent whose lobe is as wide as GGX's.
SHARED float shininessOf(float alpha)
{
    return max(0.5f / (alpha * alpha) - 0.5f, 1.0f);
}

// `tilt` is the squared sine between the normal and the half vector.
SHARED float ggxDistribution(float tilt, float alpha)
{
    float k = alpha / (tilt + alpha * alpha * (1.0f - tilt));
    return k * k * (1.0f / PI);
}

// Its mean over the half vectors of a round light, which fill an ellipse. `skew` is N·L - N·V.
SHARED float sizedDistribution(float tilt, float alpha, float angularRadius, float cosViewHalf, float skew)
{
    float a2 = alpha * alpha;
    float squeeze = max(cosViewHalf, 0.1f);
    float spread = 0.25f * angularRadius * angularRadius * (1.0f - a2);
    float rim = spread * (tilt + 1e-10f) / (squeeze * (tilt * squeeze + 1e-10f) + 0.25f * skew * skew);
    float beyond = tilt + a2 * (1.0f - tilt) - rim;
    float root = sqrt(beyond * beyond + 4.0f * a2 * rim);
    float sum = beyond > 0.0f ? root + beyond : 4.0f * a2 * rim / (root - beyond);
    return (2.0f / PI) * a2 * (a2 + rim) * squeeze / (root * sum * (a2 * squeeze + spread));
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

SHARED vec3 fresnelTerm(Finish finish, float grazing)
{
    return finish.color * (finish.metallic * (1.0f - grazing)) +
           mix(coatReflectance(finish, grazing), grazing, finish.metallic);
}

// The next four are rational fits to integrals of the gloss. Each errs on the side that loses light: by about 1% of it
// at most, and 3% at a graze. Here, the part that a coat reflects of the light from one angle.
SHARED float coatAlbedo(float cosine, float a)
{
    float m = cosine;
    float a2 = a * a;
    float grazing = grazingWeight(m) * (m * (0.96f * m + 0.24935f * a) + 2.0093f * a2);
    float rest = m * (m * (0.04f + 0.96042f * a2) - a2 * (1.5521f + 0.18615f * a)) +
                 a2 * (1.7892f + a * (0.54203f * a - 0.53235f));
    return (grazing + rest) / (m * (m + a * (0.28649f + 11.887f * a)) + a2 * (4.2735f + 41.595f * a));
}

SHARED float meanCoatAlbedo(float a)
{
    return (0.085795f + a * (0.019757f + 0.10977f * a)) / (1.0f + a * (1.1184f + 7.2676f * a));
}

// The part of the light from one angle that meets a second facet, and that the gloss therefore leaves out.
SHARED float rescatteredPart(float cosine, float a)
{
    float m = cosine;
    float a2 = a * a;
    float above = 0.61327f + a * (0.7629f + a * (4.4084f + 6.5618f * a)) +
                  m * (a * (8.3969f * a - 2.1525f) + m * (0.65729f - 0.79174f * a));
    float below = a2 * a * (2.8131f + 0.57629f * a2) + m * (a2 * (2.7446f + 17.848f * a2) + m * (1.633f * a2 * a + m));
    return a2 * m * above / below;
}

SHARED float meanRescatteredPart(float a)
{
    return a * a * (8.0366f + a * (137.28f - 23.896f * a)) / (1.0f + a * (62.603f + a * (70.07f + 73.222f * a)));
}

// The viewer's half of diffuseFactor(), which is the same for every light: for the dielectric, and for the metal.
SHARED vec2 diffuseWeights(Finish finish, float cosView)
{
    float alpha = alphaOf(finish.roughness);
    float coated = max(1.0f - finish.specular * coatAlbedo(cosView, alpha), 0.0f) /
                   (1.0f - finish.specular * meanCoatAlbedo(alpha));
    float metal = finish.metallic > 0.0f ? rescatteredPart(cosView, alpha) / meanRescatteredPart(alpha) : 0.0f;
    return vec2((1.0f - finish.metallic) * coated, finish.metallic * metal) * (1.0f / PI);
}

// Times the colour, this is the diffuse BRDF.
SHARED float diffuseFactor(Finish finish, vec2 weights, float cosLight)
{
    float alpha = alphaOf(finish.roughness);
    return weights.x * max(1.0f - finish.specular * coatAlbedo(cosLight, alpha), 0.0f) +
           (weights.y > 0.0f ? weights.y * rescatteredPart(cosLight, alpha) : 0.0f);
}

// The glossy BRDF without its Fresnel term, and in y the grazing weight for that. All vectors are unit and point away
// from the surface.
SHARED vec2 glossLobe(float alpha, vec3 normal, vec3 toView, vec3 toLight, float angularRadius)
{
    vec3 sum = toView + toLight;
    vec3 halfway = sum * inversesqrt(dot(sum, sum) + TINY);
    vec3 lean = cross(normal, halfway);
    float tilt = min(dot(lean, lean), 1.0f);
    float cosViewHalf = dot(toView, halfway);
    float cosLight = dot(normal, toLight);
    float cosView = dot(normal, toView);
    float distribution = angularRadius > 0.0f
                             ? sizedDistribution(tilt, alpha, angularRadius, cosViewHalf, cosLight - cosView)
                             : ggxDistribution(tilt, alpha);
    return vec2(distribution * smithVisibility(max(cosLight, 0.0f), abs(cosView), alpha), grazingWeight(cosViewHalf));
}

SHARED vec3 glossTerm(Finish finish, float alpha, vec3 normal, vec3 toView, vec3 toLight, float angularRadius)
{
    vec2 lobe = glossLobe(alpha, normal, toView, toLight, angularRadius);
    return fresnelTerm(finish, lobe.y) * lobe.x;
}
