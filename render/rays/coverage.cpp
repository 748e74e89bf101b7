#include "render/rays/coverage.h"

namespace lampwright {
namespace {

vec2 uvAt(const Mesh& mesh, const Hit& hit)
{
    return mesh.uvs.empty() ? vec2(0) : interpolated(mesh.uvs, mesh.triangles[hit.triangle], hit.barycentric);
}

} // namespace

vec4 texelAt(const Texture& texture, const Mesh& mesh, const Hit& hit, Encoding encoding)
{
    return texture ? texelAt(texture, uvAt(mesh, hit), encoding) : vec4(1);
}

vec4 baseColorAt(const Part& part, const Hit& hit)
{
    const Mesh& mesh = *part.mesh;
    return baseColorAt(*part.material, part.material->colorTexture ? uvAt(mesh, hit) : vec2(0),
                       mesh.colors.empty() ? vec4(1)
                                           : interpolated(mesh.colors, mesh.triangles[hit.triangle], hit.barycentric));
}

float reflectanceOf(const glsl::Pane& pane, float glass)
{
    return std::clamp(glass - largestOf(pane.passed), 0.0F, pane.reflected.g);
}

bool Passage::leaves(unsigned part)
{
    if (const auto entered = std::ranges::find(m_entered, part); entered != m_entered.end()) {
        *entered = Hit::none;
        return true;
    }
    *std::ranges::find(m_entered.begin(), m_entered.end() - 1, Hit::none) = part;
    return false;
}

Coverage Passage::cross(const Hit& hit)
{
    const Part& part = m_rays.parts()[hit.part];
    const Material& material = *part.material;
    if (material.isGlass() && m_rays.boundsSolid(hit) && leaves(hit.part))
        return {};
    const vec4 base = baseColorAt(part, hit);
    Coverage coverage{.finish = {vec3(base), static_cast<float>(material.roughness),
                                 static_cast<float>(material.metallic), static_cast<float>(material.specular)},
                      .alpha = base.a,
                      .passing = vec3(1 - base.a)};
    glsl::Finish& finish = coverage.finish;
    if (material.metallicRoughnessTexture) {
        const vec4 texel = texelAt(material.metallicRoughnessTexture, *part.mesh, hit, Encoding::Linear);
        finish.roughness *= texel.g;
        finish.metallic *= texel.b;
    }
    if (material.isGlass()) {
        coverage.glass = static_cast<float>(material.transmission) * (1 - finish.metallic) *
                         texelAt(material.transmissionTexture, *part.mesh, hit, Encoding::Linear).r;
        const float cosine = std::abs(dot(m_rays.surfaceAt(hit, m_direction).normal, m_direction));
        const glsl::Pane pane = glsl::glassAt(finish.color, coverage.glass, finish.specular, std::min(cosine, 1.0F));
        coverage.passing += base.a * pane.passed;
        coverage.mirrored = base.a * reflectanceOf(pane, coverage.glass);
    }
    return coverage;
}

} // namespace lampwright
