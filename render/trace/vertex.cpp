#include "render/trace/vertex.h"

namespace lampwright {

Vertex::Vertex(const SurfacePoint& surface, const vec3& towardsViewer, const glsl::Finish& surfaceFinish)
    : SurfacePoint(surface), toView(towardsViewer), finish(surfaceFinish), albedo(largestOf(finish.color))
{
    if (finish.specular == 0 && finish.metallic == 0)
        return;
    const float cosView = dot(normal, toView);
    const float diffuse = albedo * (1 - finish.metallic);
    const float gloss = largestOf(glsl::fresnelTerm(finish, glsl::grazingWeight(std::abs(cosView)))) + 0.01F;
    albedo = std::max(albedo, gloss);
    // A rough lobe is as well found by the cosine. So is one seen from below its own horizon, which has no other way.
    const float wanted = std::min(gloss / (gloss + diffuse), 1 - 0.5F * finish.roughness * finish.roughness);
    glossChance = cosView > 0 ? std::min(wanted, 0.98F) : glsl::TINY;
}

Vertex Vertex::meter(const SurfacePoint& surface)
{
    return {surface, surface.normal, {.color = vec3(glsl::PI), .roughness = 1}};
}

vec3 Vertex::scatter(vec2 u) const
{
    const glm::mat3 axes = axesAround(normal);
    if (glossChance == 0 || !decide(u.x, glossChance))
        return axes * vec3(discPoint(u), std::sqrt(1 - u.x));

    // GGX's visible normals, by Dupuy and Benyoub's spherical caps (2023).
    const float alpha = glsl::alphaOf(finish.roughness);
    const vec3 stretch(alpha, alpha, 1);
    const vec3 view = normalize(toView * axes * stretch);
    const float height = (1 - u.x) * (1 + view.z) - view.z;
    const vec3 onCap(discPoint({std::max(1 - height * height, 0.0F), u.y}), height);
    return reflect(-toView, axes * normalize((onCap + view) * stretch + vec3(0, 0, 1e-12F)));
}

float Vertex::density(const vec3& toLight) const
{
    const float diffuse = std::max(dot(normal, toLight), 0.0F) / glsl::PI;
    if (glossChance <= glsl::TINY)
        return diffuse;
    const float alpha = glsl::alphaOf(finish.roughness);
    const float cosView = dot(normal, toView);
    const vec3 sum = toView + toLight;
    const float lobe = glsl::ggxDistribution(dot(normal, sum * glm::inversesqrt(dot(sum, sum) + glsl::TINY)), alpha);
    const float masking = cosView + std::sqrt(glm::mix(cosView * cosView, 1.0F, alpha * alpha));
    return glm::mix(diffuse, lobe / (2 * masking), glossChance);
}

glsl::Finish finishAt(const Part& part, const Hit& hit, const vec3& color)
{
    const Material& material = *part.material;
    glsl::Finish finish{color, static_cast<float>(material.roughness), static_cast<float>(material.metallic),
                        static_cast<float>(material.specular)};
    if (material.metallicRoughnessTexture) {
        const vec4 texel = texelAt(material.metallicRoughnessTexture, *part.mesh, hit, Encoding::Linear);
        finish.roughness *= texel.g;
        finish.metallic *= texel.b;
    }
    return finish;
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
