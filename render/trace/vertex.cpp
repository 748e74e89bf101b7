#include "render/trace/vertex.h"

namespace lampwright {
namespace {

/// Twice the cosine, over the part of the facets that Smith's masking leaves in view.
float maskingOf(float cosView, float alpha)
{
    return cosView + std::sqrt(glm::mix(cosView * cosView, 1.0F, alpha * alpha));
}

} // namespace

Shade shadeAt(const Part& part, const Hit& hit)
{
    const Material& material = *part.material;
    if (material.diffuseTransmission == 0)
        return {};
    return {static_cast<float>(material.diffuseTransmission) *
                texelAt(material.diffuseTransmissionTexture, *part.mesh, hit, Encoding::Linear).a,
            vec3(material.diffuseTransmissionColor) *
                vec3(texelAt(material.diffuseTransmissionColorTexture, *part.mesh, hit, Encoding::Srgb))};
}

Vertex::Vertex(const SurfacePoint& surface, const vec3& towardsViewer, const Coverage& coverage, const Shade& shade)
    : SurfacePoint(surface),
      toView(towardsViewer),
      isShade(shade.part > 0),
      m_finish(coverage.glass > 0 ? glsl::withoutGlass(coverage.finish, coverage.glass) : coverage.finish),
      m_alpha(glsl::alphaOf(m_finish.roughness)),
      m_hasGloss(m_finish.specular > 0 || m_finish.metallic > 0),
      m_isPolished(m_hasGloss && m_alpha < polishedAlpha),
      m_weights(1 / glsl::PI, 0),
      m_opacity(coverage.opacity()),
      m_glass(coverage.glass),
      m_glassGloss(coverage.alpha),
      m_mirrored(coverage.mirrored)
{
    const float cosView = dot(normal, toView);
    if (m_hasGloss)
        m_weights = glsl::diffuseWeights(m_finish, std::min(std::abs(cosView), 1.0F));
    m_weights *= m_opacity;
    const float brightest = largestOf(m_finish.color);
    float diffuse = brightest * glsl::PI * m_weights.x;
    if (isShade) {
        m_through = shade.color * (shade.part * m_weights.x);
        m_weights.x *= 1 - shade.part;
        diffuse = diffuse * (1 - shade.part) + glsl::PI * largestOf(m_through);
        m_shadeChance = glsl::PI * largestOf(m_through) / (diffuse + glsl::TINY);
        m_shadeChance = std::clamp(m_shadeChance, 0.02F, 0.98F);
    }
    albedo = broadAlbedo = diffuse;
    if (!m_hasGloss)
        return;

    const float rescattered = m_weights.y > 0 ? m_weights.y * glsl::PI * glsl::meanRescatteredPart(alpha()) : 0;
    const float gloss = std::max(largestOf(glossAlbedo()) - brightest * rescattered, 0.0F) + 0.01F * m_glassGloss;
    diffuse += brightest * rescattered;
    albedo = std::min(diffuse + gloss, 1.0F);
    broadAlbedo = isPolished() ? diffuse : albedo;
    // A rough lobe is as well found by the cosine. So is one seen from below its own horizon, which has no other way.
    const float wanted = std::min(gloss / (gloss + diffuse + glsl::TINY), 1 - 0.5F * alpha());
    m_glossChance = cosView > 0 ? std::min(wanted, 0.98F) : 0;
}

vec3 Vertex::glossAlbedo() const
{
    const float grazing = glsl::grazingWeight(std::abs(dot(normal, toView))) / (1 + 8 * alpha());
    return m_opacity * glsl::fresnelTerm(m_finish, grazing) + m_mirrored;
}

vec3 Vertex::broadAlbedoRgb() const
{
    const vec3 diffuse = m_finish.color * (glsl::PI * m_weights.x);
    if (!m_hasGloss)
        return diffuse;
    const vec3 gloss = m_opacity * glsl::glossAlbedo(m_finish, std::min(std::abs(dot(normal, toView)), 1.0F));
    return diffuse * (1 - m_finish.specular * glsl::meanCoatAlbedo(alpha())) + (isPolished() ? vec3(0) : gloss);
}

inline vec3 Vertex::fresnelAt(float grazing, float cosLight) const
{
    vec3 fresnel = m_opacity * glsl::fresnelTerm(m_finish, grazing);
    if (m_mirrored > 0) {
        // The less of what it reflects at the two angles, so that it outshines neither.
        const glsl::Pane pane = glsl::glassAt(m_finish.color, m_glass, m_finish.specular, std::min(cosLight, 1.0F));
        fresnel += std::min(m_mirrored, m_glassGloss * reflectanceOf(pane, m_glass));
    }
    return fresnel;
}

Response Vertex::fullResponse(const vec3& toLight, float cosine, float angularRadius) const
{
    if (cosine <= 0)
        return {isShade ? m_through * (glsl::diffuseFactor(m_finish, {1, 0}, -cosine) * -cosine) : vec3(0)};
    const vec3 diffuse = m_finish.color * (glsl::diffuseFactor(m_finish, m_weights, cosine) * cosine);
    if (m_opacity + m_mirrored == 0)
        return {diffuse};
    const vec2 lobe = glsl::glossLobe(alpha(), normal, toView, toLight, angularRadius);
    const vec3 gloss = fresnelAt(lobe.y, cosine) * (lobe.x * cosine);
    return isPolished() ? Response{diffuse, gloss} : Response{diffuse + gloss};
}

void Vertex::scaleBroad(float factor)
{
    albedo = std::max(albedo - broadAlbedo, 0.0F) + factor * broadAlbedo;
    broadAlbedo *= factor;
    m_weights *= factor;
    m_through *= factor;
    if (isPolished()) {
        m_glossChance /= glm::mix(m_glossChance, 1.0F, std::max(factor, 0.01F));
    } else {
        m_opacity *= factor;
        m_glassGloss *= factor;
        m_mirrored *= factor;
    }
}

Vertex Vertex::polishAlone() const
{
    Vertex polish = *this;
    polish.m_weights = vec2(0);
    polish.isShade = false;
    polish.albedo = polishAlbedo();
    polish.broadAlbedo = 0;
    polish.m_glossChance = m_glossChance > 0 ? 1 : 0;
    return polish;
}

Vertex Vertex::withoutPolish() const
{
    Vertex broad = *this;
    if (m_isPolished) {
        broad.m_isPolished = false;
        broad.m_opacity = broad.m_mirrored = broad.m_glossChance = 0;
        broad.albedo = broadAlbedo;
    }
    return broad;
}

void Vertex::blurPolish(float wider)
{
    // Wider gloss leaves out more light, and the broad part makes up only for what the true gloss leaves out.
    const float cosView = std::min(std::abs(dot(normal, toView)), 1.0F);
    const float gain = (1 - glsl::rescatteredPart(cosView, m_alpha)) / (1 - glsl::rescatteredPart(cosView, wider));
    m_opacity *= gain;
    m_mirrored *= gain;
    m_glassGloss *= gain;
    m_alpha = wider;
}

vec3 visibleFacet(const vec3& normal, const vec3& toView, float alpha, const vec2& u)
{
    const glm::mat3 axes = axesAround(normal);
    const vec3 stretch(alpha, alpha, 1);
    const vec3 view = normalize(toView * axes * stretch);
    const float height = (1 - u.x) * (1 + view.z) - view.z;
    const vec3 onCap(discPoint({std::max(1 - height * height, 0.0F), u.y}), height);
    return axes * normalize((onCap + view) * stretch + vec3(0, 0, 1e-12F));
}

vec3 Vertex::scatter(vec2 u) const
{
    if (m_glossChance == 0 || !decide(u.x, m_glossChance)) {
        const float side = isShade && decide(u.y, m_shadeChance) ? -1 : 1;
        return axesAround(normal) * vec3(discPoint(u), side * std::sqrt(1 - u.x));
    }
    return reflect(-toView, visibleFacet(normal, toView, alpha(), u));
}

float Vertex::glossChanceFor(const vec3& toLight, float extent) const
{
    const float gap = length(toLight);
    if (m_glossChance == 1) // There is nothing but polish.
        return alpha() * gap < 4 * extent ? 1 : 0;
    if (2 * alpha() * gap >= extent)
        return 0;
    if (gap <= extent)
        return 0.5F;
    const float miss = distance(toLight / gap, reflect(-toView, normal)) - extent / gap;
    if (miss > 0)
        return miss > 0.2F * extent / gap + 2 * alpha() ? 0 : 0.25F;
    return broadAlbedo < 0.1F * albedo && 10 * alpha() < extent / gap ? 0.75F : 0.5F;
}

GlossLobe Vertex::lobe(float share) const
{
    // A facet's tilt turns the ray by twice as much, but out of the plane of incidence only by the cosine of that. The
    // lobe bends there, so at a graze it is taken for wider.
    constexpr float leastCosine = 0.4F;
    const float cosView = dot(normal, toView);
    const vec3 axis = 2 * cosView * normal - toView;
    const vec3 lean = cross(normal, toView);
    const vec3 aside = (dot(lean, lean) > 1e-8F ? normalize(lean) : axesAround(axis)[0]) / (2 * alpha());
    return {axis, {cross(aside, axis), aside / std::max(cosView, leastCosine)}, share};
}

Mirrored Vertex::mirrored(const vec2& u) const
{
    const float cosView = dot(normal, toView);
    if (cosView <= 0) // Seen from below its own horizon, it shows no facet.
        return {};
    // The distribution of the facets cancels out.
    const vec3 facet = visibleFacet(normal, toView, alpha(), u);
    const vec3 direction = reflect(-toView, facet);
    const float cosine = dot(normal, direction);
    if (cosine <= 0)
        return {};
    const float shadowing = 2 * cosine * glsl::smithVisibility(cosine, cosView, alpha()) * maskingOf(cosView, alpha());
    return {direction, fresnelAt(glsl::grazingWeight(dot(toView, facet)), cosine) * shadowing};
}

float Vertex::density(const vec3& toLight) const
{
    const float cosine = dot(normal, toLight);
    const float diffuse = cosine * (cosine > 0 ? 1 - m_shadeChance : -m_shadeChance) / glsl::PI;
    return m_glossChance == 0 ? diffuse : glm::mix(diffuse, glossDensity(toLight), m_glossChance);
}

float Vertex::glossDensity(const vec3& toLight) const
{
    const float cosView = dot(normal, toView);
    const vec3 sum = toView + toLight;
    const vec3 lean = cross(normal, sum);
    const float tilt = std::min(dot(lean, lean) / (dot(sum, sum) + glsl::TINY), 1.0F);
    const float lobe = dot(normal, sum) > 0 ? glsl::ggxDistribution(tilt, alpha()) : 0;
    return lobe / (2 * maskingOf(cosView, alpha()));
}

vec3 mappedNormal(const RayScene& rays, const Hit& hit, const SurfacePoint& surface)
{
    const Part& part = rays.parts()[hit.part];
    const Texture& map = part.material->normalTexture;
    const Mesh& mesh = *part.mesh;
    if (!map || mesh.uvs.empty())
        return surface.normal;
    const std::array<vec3, 3> corner = rays.corners(hit.part, hit.triangle);
    const glm::uvec3& index = mesh.triangles[hit.triangle];
    const glm::mat2x3 edges(corner[1] - corner[0], corner[2] - corner[0]);
    const glm::mat2 steps(mesh.uvs[index.y] - mesh.uvs[index.x], mesh.uvs[index.z] - mesh.uvs[index.x]);
    const glm::mat2x3 alongUv = edges * inverse(glm::mat2(map.transform) * steps);
    const auto flattened = [&](const vec3& v) { return normalize(v - surface.normal * dot(v, surface.normal)); };

    // The map's green points up the image, against v. Seen from behind, its bumps are dents.
    const bool front = (dot(cross(edges[0], edges[1]), surface.faceNormal) > 0) == (determinant(part.transform) > 0);
    const vec3 texel = 2.0F * vec3(texelAt(map, mesh, hit, Encoding::Linear)) - 1.0F;
    const float scale = static_cast<float>(front ? part.material->normalScale : -part.material->normalScale);
    const vec3 bent =
        scale * (texel.x * flattened(alongUv[0]) - texel.y * flattened(alongUv[1])) + texel.z * surface.normal;
    return dot(bent, bent) > 0 ? normalize(bent) : surface.normal; // Not a number where the uvs span no area.
}

} // namespace lampwright
